# Discs of unit mass that fly apart with no gravity, at speed v.
version: 1
parameters: {v: 1}
dt: 0.01
steps: 20
sleep: false
materials: {default: {density: 1/pi}}
fills:
  - {pattern: random, region: {min: [0, 0], max: [1000, 1000]}, count: 2, radius: 1, speed: $v}
