# A Galton board: balls fall through pegs, and pile up in a bell curve.
version: 1
parameters: {count: 500, bounce: 0.2}
gravity: [0, -9.81]
dt: 0.005
steps: 8000
materials:
  default: {friction: 0.1, restitution: $bounce}
bodies:
  - name: box
    type: static
    shapes:
      - {type: chain, points: [[-5.1, 11], [-5.1, 0], [5.1, 0], [5.1, 11]]}
      - {type: segment, a: [-4.5, 0], b: [-4.5, 4]}
      - {type: segment, a: [-3.9, 0], b: [-3.9, 4]}
      - {type: segment, a: [-3.3, 0], b: [-3.3, 4]}
      - {type: segment, a: [-2.7, 0], b: [-2.7, 4]}
      - {type: segment, a: [-2.1, 0], b: [-2.1, 4]}
      - {type: segment, a: [-1.5, 0], b: [-1.5, 4]}
      - {type: segment, a: [-0.9, 0], b: [-0.9, 4]}
      - {type: segment, a: [-0.3, 0], b: [-0.3, 4]}
      - {type: segment, a: [0.3, 0], b: [0.3, 4]}
      - {type: segment, a: [0.9, 0], b: [0.9, 4]}
      - {type: segment, a: [1.5, 0], b: [1.5, 4]}
      - {type: segment, a: [2.1, 0], b: [2.1, 4]}
      - {type: segment, a: [2.7, 0], b: [2.7, 4]}
      - {type: segment, a: [3.3, 0], b: [3.3, 4]}
      - {type: segment, a: [3.9, 0], b: [3.9, 4]}
      - {type: segment, a: [4.5, 0], b: [4.5, 4]}
fills:
  - {type: static, region: {min: [-4.9, 4.4], max: [4.9, 9.8]}, radius: 0.1, spacing: 0.6}
emitters:
  - {region: {min: [-0.15, 10], max: [0.15, 10.6]}, rate: 15, count: $count, radius: 0.07, linear_drag: 3}
