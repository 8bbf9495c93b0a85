# Grains drain from a hopper, and a sink counts them.
version: 1
parameters: {opening: 1.4, radius: 0.1, friction: 0.4, count: 2000}
gravity: [0, -9.81]
dt: 0.004
steps: 2500
materials:
  default: {friction: $friction, restitution: 0.1, rolling_resistance: 0.02}
bodies:
  - name: left
    type: static
    shapes: [{type: chain, points: [[-4, 16], [-4, 3.5], [-opening/2, 0]]}]
  - name: right
    type: static
    shapes: [{type: chain, points: [[4, 16], [4, 3.5], [opening/2, 0]]}]
fills:
  - region: {min: [-4, 3.5], max: [4, 16]}
    count: $count
    radius: {uniform: [0.8*radius, 1.1*radius]}
sinks:
  - {name: drained, region: {min: [-50, -50], max: [50, -4]}}
view: {min: [-6, -4], max: [6, 12]}
