# A sliding disc starts to roll, at two thirds of its speed.
version: 1
gravity: [0, -9.81]
steps: 120
bodies:
  - {name: floor, type: static, shapes: [{type: segment, a: [-2, 0], b: [20, 0]}]}
  - {name: wheel, position: [0, 0.5], velocity: [6, 0], shapes: [{type: circle, radius: 0.5}]}
