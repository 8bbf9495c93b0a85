# The Brazil nut effect: a large disc rises through shaken grains.
version: 1
parameters:
  gamma: 3 # the greatest acceleration, in g
  frequency: 2.5
gravity: [0, -9.81]
dt: 0.004
steps: 15000
materials:
  default: {friction: 0.6, restitution: 0.2}
bodies:
  - name: box
    motion:
      shake: {amplitude: [0, gamma*9.81/(2*pi*frequency)^2], frequency: $frequency}
      start: 1
    shapes: [{type: chain, loop: true, points: [[-2, 0], [2, 0], [2, 6], [-2, 6]]}]
  - {name: nut, position: [0, 0.55], shapes: [{type: circle, radius: 0.5}]}
fills:
  - {region: {min: [-2, 0], max: [2, 5]}, count: 500, radius: {uniform: [0.06, 0.085]}}
