# Balls aimed by the textbook's formula hit a target, which moves after the first hit and counts both.
version: 1
parameters:
  g: 9.81
  apex: 10
  x: 30
  y: 4
  next_x: 15
  next_y: 7
  flight: sqrt(2*apex/g) + sqrt(2*(apex-y)/g)
  next_flight: sqrt(2*apex/g) + sqrt(2*(apex-next_y)/g)
gravity: [0, -g]
dt: flight/150
steps: 150 + round(150*next_flight/flight)
bodies:
  - {name: ball, velocity: [x/flight, sqrt(2*g*apex)], shapes: [{type: circle, radius: 0.2}]}
  - name: target
    position: [$x, $y]
    motion: {start: $flight, path: {points: [[$next_x, $next_y]], speed: 40}} # a scene goes by the clock
    shapes: [{type: circle, radius: 0.5, sensor: true}]
emitters:
  - {name: ball, start: $flight, count: 1, rate: 1000, region: {radius: 0.201}, radius: 0.2, velocity: [next_x/next_flight, sqrt(2*g*apex)]}
view: {min: [-1, -1], max: [x+2, apex+1]}
