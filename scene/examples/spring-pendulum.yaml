# A bob on a spring trades bouncing for swinging, and keeps its energy.
version: 1
gravity: [0, -9.81]
dt: 0.005
steps: 4000
sleep: false
bodies:
  - {name: bob, position: [0.1, -2.4], mass: 1, shapes: [{type: circle, radius: 0.1}]}
joints:
  - {type: spring, b: bob, anchor_a: [0, 0], length: 1.5, stiffness: 2*9.81}
view: {min: [-1.5, -3], max: [1.5, 0]}
