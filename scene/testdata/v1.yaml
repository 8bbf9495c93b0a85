# A scene of version 1 that uses every part of the format. It must load for ever.
version: 1
description: a little of everything
parameters: {r: 0.25, kind: rubber}
seed: 7
gravity: [0, -9.8]
dt: 0.01
steps: 60
substeps: 6
sleep: true
restitution_threshold: 0.5
periodic: {x: [-40, 40]}
materials:
  rubber: {density: 2, friction: 0.9, restitution: 0.8, rolling_resistance: 0.01}
  belt: {surface_speed: 1.5}
overrides:
  - {materials: [rubber, belt], friction: 0.7, restitution: 0.1}
fields:
  - {type: air, wind: [1, 0], drag: 0.001, magnus: 0.001}
  - {type: attractor, center: [0, 30], strength: 5, softening: 1}
bodies:
  - {name: floor, type: static, material: belt, shapes: [{type: segment, a: [-15, 0], b: [15, 0]}]}
  - {name: shelf, type: static, position: [12, 2], shapes: [{type: box, size: [2, 0.2], one_way: [0, 1]}]}
  - {name: gate, type: static, position: [-8, 4], shapes: [{type: box, size: [4, 0.5], sensor: true}]}
  - {name: bob, position: [2, 3], velocity: [0.5, 0], force: [0.1, 0], torque: 0.01, material: $kind, shapes: [{type: circle, radius: 2*r}]}
  - name: "=1+1"
    position: [5, 3]
    angle: 30 deg
    filter: {category: [ghost], ignore: [ghost], group: -1}
    shapes: [{type: polygon, points: [[0, 0], [1, 0], [1, 0.3], [0.3, 0.3], [0.3, 1], [0, 1]]}]
  - {name: rod, position: [8, 3], mass: 2, linear_drag: 0.1, shapes: [{type: capsule, a: [-0.5, 0], b: [0.5, 0], radius: 0.1}]}
  - {name: spare, disabled: true, position: [0, 20], shapes: [{type: circle, radius: 1}]}
  - name: lift
    position: [20, 5]
    motion: {spin: 2, path: {points: [[21, 5], [21, 6]], speed: 2.5}, shake: {amplitude: [0, 0.1], frequency: 5}}
    shapes: [{type: ring, radius: 1, sides: 8}]
fills:
  - {name: g, pattern: random, region: {center: [-2, 2], radius: 1.5}, count: 10, radius: {lognormal: [0.1, 0.1]}, speed: {choice: [0, 1]}}
emitters:
  - {name: drop, region: {min: [-9, 5], max: [-7, 6]}, rate: 20, radius: {normal: [0.1, 0.01]}, velocity: [0, -10]}
sinks:
  - {name: pit, region: {points: [[-10, 0], [-6, 0], [-6, 3], [-10, 3]]}}
explosions:
  - {time: 0.4, center: [-2, 0], impulse: 0.05, radius: 3}
joints:
  - {type: spring, b: bob, anchor_a: [2, 5], hertz: 1, damping_ratio: 0.1}
  - {type: target, b: "=1+1", target: [5, 4], max_force: 100}
  - {name: pivot, type: hinge, b: rod, limits: [-1, 1], motor: {speed: 1, max_torque: 50}, break_force: 1e6}
measure: {walls: [floor], region: {min: [-4, 0], max: [0, 4]}}
view: {min: [-16, -1], max: [23, 8]}
