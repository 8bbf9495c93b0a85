# Elastic discs in a world that wraps round; energy and momentum stay as they are.
version: 1
sleep: false
periodic: {x: [-16, 16], y: [-9, 9]}
materials:
  default: {friction: 0, restitution: 1}
fills:
  - pattern: random
    region: {min: [-16, -9], max: [16, 9]}
    count: 40
    radius: {uniform: [0.3, 1.3]}
    velocity: [{normal: [0, 2]}, {normal: [0, 2]}]
