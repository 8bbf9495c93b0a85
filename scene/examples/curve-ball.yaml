# A spinning ball curves, on a circle of radius m·v/(magnus·ω).
version: 1
parameters: {spin: 50}
steps: 60
fields: [{type: air, magnus: 0.004}]
bodies:
  - {name: ball, mass: 0.4, velocity: [20, 0], angular_velocity: $spin, shapes: [{type: circle, radius: 0.11}]}
view: {min: [-1, -3], max: [21, 7]}
