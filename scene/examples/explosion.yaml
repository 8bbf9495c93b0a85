# A blast scatters a wall of boxes.
version: 1
gravity: [0, -9.81]
steps: 300
bodies:
  - {name: ground, type: static, position: [0, -0.5], shapes: [{type: box, size: [60, 1]}]}
fills:
  - pattern: square
    region: {min: [-4, 0], max: [4, 6]}
    radius: 0.35
    spacing: 0.7
    shapes: [{type: box, size: [1, 1]}]
explosions:
  - {time: 1.5, center: [0, 0], impulse: 4, core: 1, radius: 7}
view: {min: [-20, -1], max: [20, 16]}
