# A ball aimed by the textbook's formula hits a target, whose sensor counts it.
version: 1
parameters: {g: 9.81, x: 30, y: 4, apex: 10, flight: sqrt(2*apex/g) + sqrt(2*(apex-y)/g)}
gravity: [0, -g]
dt: flight/150
steps: 150
bodies:
  - {name: ball, velocity: [x/flight, sqrt(2*g*apex)], shapes: [{type: circle, radius: 0.2}]}
  - {name: target, type: static, position: [$x, $y], shapes: [{type: circle, radius: 0.5, sensor: true}]}
view: {min: [-1, -1], max: [x+2, apex+1]}
