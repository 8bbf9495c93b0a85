# An elastic gas in a periodic box, whose equal speeds relax to Maxwell's.
version: 1
parameters: {count: 1000, packing: 0.2, radius: 0.5, side: radius*sqrt(count*pi/packing)}
dt: 0.02
steps: 2000
sleep: false
periodic: {x: [0, side], y: [0, side]}
materials:
  default: {friction: 0, restitution: 1}
fills:
  - {pattern: random, region: {min: [0, 0], max: [side, side]}, count: $count, radius: $radius, speed: 1}
