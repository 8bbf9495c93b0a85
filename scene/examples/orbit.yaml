# A planet goes once round its sun, in Kepler's time.
version: 1
parameters: {M: 1000, r: 10, eccentricity: 0.5, a: r/(1-eccentricity)}
dt: 2*pi*sqrt(a^3/M)/1000
steps: 1000
fields: [{type: gravitation, G: 1}]
bodies:
  - {name: sun, type: static, mass: $M, shapes: [{type: circle, radius: 1.5}]}
  - {name: planet, position: [r, 0], velocity: [0, sqrt(M*(1+eccentricity)/r)], shapes: [{type: circle, radius: 0.5}]}
view: {min: [-32, -19], max: [12, 19]}
