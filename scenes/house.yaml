# A house of three storeys. The way to the roof terrace leads through the hall, up two flights and out over a terrace.
# In the viewer, PageDown cuts the upper storeys away.
version: 1
world:
  node_radius: 0.1
  ground: [house, garden]
obstacles:
  # The plinth and its step
  - {type: box, name: plinth, position: [-1, 0.2, 2], size: [14.8, 0.4, 10.8], layer: house}
  - {type: box, position: [-5.2, 0.1, -3.7], size: [2.8, 0.2, 0.6], layer: house}
  - {type: box, name: lawn, position: [-0.5, -0.4, 0.3], size: [25, 0.8, 18.6], layer: garden}
  # The ground storey
  - {type: box, position: [-1, 2.9, -3], size: [14.3, 0.6, 0.3], layer: house}
  - {type: box, position: [-7.075, 1.5, -3], size: [2.15, 2.2, 0.3], layer: house}
  - {type: box, position: [-3.4, 1.5, -3], size: [2, 2.2, 0.3], layer: house}
  - {type: box, position: [-1, 0.85, -3], size: [2.8, 0.9, 0.3], layer: house}
  - {type: box, position: [1.1, 1.5, -3], size: [1.4, 2.2, 0.3], layer: house}
  - {type: box, position: [3.2, 0.85, -3], size: [2.8, 0.9, 0.3], layer: house}
  - {type: box, position: [5.375, 1.5, -3], size: [1.55, 2.2, 0.3], layer: house}
  - {type: box, position: [-1, 1.8, 7], size: [14.3, 2.8, 0.3], layer: house}
  - {type: box, position: [-8, 1.8, 2], size: [0.3, 2.8, 9.7], layer: house}
  - {type: box, position: [6, 2.9, 2], size: [0.3, 0.6, 9.7], layer: house}
  - {type: box, position: [6, 1.5, -2.225], size: [0.3, 2.2, 1.25], layer: house}
  - {type: box, position: [6, 0.85, -0.3], size: [0.3, 0.9, 2.6], layer: house}
  - {type: box, position: [6, 1.5, 1.8], size: [0.3, 2.2, 1.6], layer: house}
  - {type: box, position: [6, 0.85, 3.9], size: [0.3, 0.9, 2.6], layer: house}
  - {type: box, position: [6, 1.5, 6.025], size: [0.3, 2.2, 1.65], layer: house}
  - {type: box, position: [-1, 2.9, 2], size: [13.7, 0.6, 0.3], layer: house}
  - {type: box, position: [-2.725, 1.5, 2], size: [10.25, 2.2, 0.3], layer: house}
  - {type: box, position: [4.925, 1.5, 2], size: [1.85, 2.2, 0.3], layer: house}
  - {type: mesh, file: models/stairs.obj, position: [-2, 0.4, 6.1], layer: house}
  # The first storey, with a well for the stairs, and a terrace in front
  - {type: box, position: [-1, 3.3, 0.95], size: [14.8, 0.2, 8.7], layer: house}
  - {type: box, position: [-5.2, 3.3, 6.35], size: [6.4, 0.2, 2.1], layer: house}
  - {type: box, position: [4.45, 3.3, 6.35], size: [3.9, 0.2, 2.1], layer: house}
  - {type: box, position: [0.25, 3.3, 7.125], size: [4.5, 0.2, 0.55], layer: house}
  - {type: box, position: [-1, 5.9, 1.6], size: [14.3, 0.6, 0.3], layer: house}
  - {type: box, position: [-7.575, 4.5, 1.6], size: [1.15, 2.2, 0.3], layer: house}
  - {type: box, position: [-6, 3.85, 1.6], size: [2, 0.9, 0.3], layer: house}
  - {type: box, position: [-0.8, 4.5, 1.6], size: [8.4, 2.2, 0.3], layer: house}
  - {type: box, position: [5.575, 4.5, 1.6], size: [1.15, 2.2, 0.3], layer: house}
  - {type: box, position: [-1, 4.8, 7], size: [14.3, 2.8, 0.3], layer: house}
  - {type: box, position: [-8, 4.8, 4.3], size: [0.3, 2.8, 5.1], layer: house}
  - {type: box, position: [6, 5.9, 4.3], size: [0.3, 0.6, 5.1], layer: house}
  - {type: box, position: [6, 4.5, 2.375], size: [0.3, 2.2, 1.25], layer: house}
  - {type: box, position: [6, 3.85, 4.3], size: [0.3, 0.9, 2.6], layer: house}
  - {type: box, position: [6, 4.5, 6.225], size: [0.3, 2.2, 1.25], layer: house}
  - {type: box, position: [-3, 5.9, 4.3], size: [0.3, 0.6, 5.1], layer: house}
  - {type: box, position: [-3, 4.5, 2.175], size: [0.3, 2.2, 0.85], layer: house}
  - {type: box, position: [-3, 4.5, 5.525], size: [0.3, 2.2, 2.65], layer: house}
  - {type: box, position: [-1, 3.7, -3.2], size: [14.6, 0.6, 0.2], layer: house}
  - {type: box, position: [-8.2, 3.7, -0.825], size: [0.2, 0.6, 4.55], layer: house}
  - {type: box, position: [6.2, 3.7, -0.825], size: [0.2, 0.6, 4.55], layer: house}
  - {type: mesh, file: models/stairs.obj, position: [-3.6, 3.4, 0.45], layer: house}
  - {type: box, name: landing, position: [1.75, 6.3, 0.45], size: [1.7, 0.2, 1.5], layer: house}
  - {type: box, position: [2.475, 4.8, -0.175], size: [0.25, 2.8, 0.25], layer: house}
  # The attic and the roof terrace
  - {type: box, position: [-1, 6.3, 4.3], size: [14.8, 0.2, 6.2], layer: house}
  - {type: box, position: [-5, 8.8, 1.6], size: [6.3, 0.4, 0.3], layer: house}
  - {type: box, position: [-7.575, 7.5, 1.6], size: [1.15, 2.2, 0.3], layer: house}
  - {type: box, position: [-6.3, 6.85, 1.6], size: [1.4, 0.9, 0.3], layer: house}
  - {type: box, position: [-5, 7.5, 1.6], size: [1.2, 2.2, 0.3], layer: house}
  - {type: box, position: [-3.7, 6.85, 1.6], size: [1.4, 0.9, 0.3], layer: house}
  - {type: box, position: [-2.425, 7.5, 1.6], size: [1.15, 2.2, 0.3], layer: house}
  - {type: box, position: [-5, 7.7, 7], size: [6.3, 2.6, 0.3], layer: house}
  - {type: box, position: [-8, 7.7, 4.3], size: [0.3, 2.6, 5.1], layer: house}
  - {type: box, position: [-2, 8.8, 4.3], size: [0.3, 0.4, 5.1], layer: house}
  - {type: box, position: [-2, 7.5, 2.575], size: [0.3, 2.2, 1.65], layer: house}
  - {type: box, position: [-2, 7.5, 5.925], size: [0.3, 2.2, 1.85], layer: house}
  - {type: box, position: [2.225, 6.7, 7.2], size: [8.15, 0.6, 0.2], layer: house}
  - {type: box, position: [6.2, 6.7, 4.2], size: [0.2, 0.6, 5.8], layer: house}
  - {type: box, position: [4.35, 6.7, 1.4], size: [3.5, 0.6, 0.2], layer: house}
  # These block, and are not ground
  - {type: mesh, file: models/pine.obj, position: [-10.8, 0, 7.2], scale: 1.5, layer: plants}
  - {type: mesh, file: models/pine.obj, position: [-10.8, 0, 1.5], scale: 1.15, layer: plants}
  - {type: mesh, file: models/pine.obj, position: [9.3, 0, 7.2], scale: 1.4, layer: plants}
  - {type: mesh, file: models/pine.obj, position: [9.8, 0, 3], scale: 1, layer: plants}
  - {type: mesh, file: models/pine.obj, position: [-10.8, 0, -6.5], scale: 0.8, layer: plants}
  - {type: box, name: hedge, position: [2.2, 0.4, -5.8], size: [9.6, 0.8, 0.8], layer: plants}
  - {type: sphere, position: [-7.4, 0.3, -4.4], radius: 0.6, layer: plants}
  - {type: sphere, position: [8.4, 0.4, -2.5], radius: 0.9, layer: plants}
  - {type: sphere, position: [9.6, 0.3, -1.4], radius: 0.6, layer: plants}
  - {type: sphere, position: [5.3, 3.8, -2.3], radius: 0.55, layer: plants}
  - {type: sphere, position: [-7.3, 3.8, -2.3], radius: 0.55, layer: plants}
  - {type: sphere, position: [-1, 6.8, 6.3], radius: 0.55, layer: plants}
  - {type: mesh, file: models/roof.obj, position: [-5, 9, 4.3], scale: [7.2, 2, 6.6], layer: roof}
  - {type: box, name: table, position: [-0.2, 0.775, -0.6], size: [2.4, 0.75, 1.2], layer: furniture, dynamic: true}
  - {type: box, name: sofa, position: [-7.25, 0.8, 0], size: [0.9, 0.8, 2.8], layer: furniture, dynamic: true}
  - {type: box, name: counter, position: [-5.85, 0.85, 6.4], size: [3.7, 0.9, 0.8], layer: furniture, dynamic: true}
  - {type: box, name: bed, position: [-6.6, 3.7, 5.7], size: [2.2, 0.6, 1.8], layer: furniture, dynamic: true}
  - {type: box, name: bench, position: [0.5, 3.65, -2.55], size: [2.2, 0.5, 0.7], layer: furniture, dynamic: true}
  - {type: box, name: crate, position: [2.4, 6.75, 4.4], size: [1.6, 0.7, 1.2], layer: furniture, dynamic: true}
agents:
  - {name: person, radius: 0.3, height: 1.8, step: 0.3}
paths:
  - {name: to the roof, start: [9.5, 0, -7.5], goal: [4.9, 6.4, 5.9], agent: person, speed: 3}
