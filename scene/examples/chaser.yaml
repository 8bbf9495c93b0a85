# A kinematic hound at twice a hare's speed catches it after d·v/(v² − u²) = 4 s.
version: 1
steps: 240
bodies:
  - {name: hare, motion: {velocity: [0, 2]}, shapes: [{type: circle, radius: 0.2}]}
  - {name: hound, position: [12, 0], motion: {chase: {body: hare, speed: 4}}, shapes: [{type: circle, radius: 0.3}]}
view: {min: [-1, -1], max: [13, 9]}
