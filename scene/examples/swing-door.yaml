# Seen from above, a ball pushes a door open, and a damped spring closes it.
version: 1
steps: 400
bodies:
  - {name: door, position: [0.5, 0], mass: 10, shapes: [{type: box, size: [1, 0.05]}]}
  - {name: ball, position: [0.8, -1], velocity: [0, 5], mass: 5, shapes: [{type: circle, radius: 0.1}]}
joints:
  - {type: hinge, b: door, anchor: [0, 0], limits: [-100 deg, 100 deg], stiffness: 30, damping: 10}
view: {min: [-1.5, -1.5], max: [2, 2]}
