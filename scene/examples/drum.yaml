# A rotating drum, in which grains of two sizes avalanche and sort themselves.
version: 1
parameters: {speed: 6 rpm, friction: 0.6}
gravity: [0, -9.81]
dt: 0.005
steps: 4000
materials:
  default: {friction: 1}
  large: {friction: $friction, rolling_resistance: 0.05}
  small: {friction: $friction, rolling_resistance: 0.05}
bodies:
  - name: drum
    motion: {spin: $speed}
    shapes: [{type: ring, radius: 4}]
fills:
  - {pattern: random, region: {radius: 3.95}, count: 180, radius: {uniform: [0.12, 0.14]}, material: large}
  - {pattern: random, region: {radius: 3.95}, count: 900, radius: {uniform: [0.055, 0.07]}, material: small}
