# The scene of the stored checkpoint: a unit mass that falls from rest.
version: 1
gravity: [0, -10]
dt: 0.1
steps: 6
bodies: [{name: ball, mass: 1, shapes: [{type: circle, radius: 1}]}]
