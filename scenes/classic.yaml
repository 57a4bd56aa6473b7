# The classic demo: one sphere, on a ground slab that is off the mask. The sphere blocks four cells.
version: 1
world:
  size: [10, 10]
  node_radius: 0.5
  unwalkable: [obstacle]
obstacles:
  - {type: box, name: ground, position: [0, -0.5, 0], size: [10, 1, 10], layer: ground}
  - {type: sphere, name: rock, position: [0, 1, -2], radius: 1, layer: obstacle}
paths:
  - {name: main, start: [-5, 0, 0], goal: [5, 0, 0]}
