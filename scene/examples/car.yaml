# A car with suspension drives over hills.
version: 1
parameters: {speed: 4}
gravity: [0, -9.81]
steps: 700
materials:
  default: {friction: 1}
bodies:
  - name: road
    type: static
    shapes:
      - type: chain
        points: [[-4, 0], [6, 0], [10, 0.6], [13, 1.4], [16, 1.5], [20, 0.5], [24, 0], [28, 0.5], [32, 1.6], [35, 1.8], [40, 0.4], [44, 0], [52, 0]]
  - name: chassis
    position: [0, 0.9]
    mass: 400
    shapes:
      - type: polygon
        points: [[-1.6, -0.2], [1.6, -0.2], [1.6, 0.2], [0.7, 0.3], [0.3, 0.8], [-1.1, 0.8], [-1.6, 0.2]]
  - {name: rear, position: [-1.1, 0.4], mass: 20, shapes: [{type: circle, radius: 0.4}]}
  - {name: front, position: [1.1, 0.4], mass: 20, shapes: [{type: circle, radius: 0.4}]}
joints:
  - &axle
    type: wheel
    a: chassis
    b: rear
    axis: [0, 1]
    stiffness: 20000
    damping: 2000
    limits: [-0.25, 0.25]
    motor: {speed: -speed/0.4, max_torque: 400}
  - {<<: *axle, b: front}
