# Tower defence on tiles: with this node radius a tower blocks just its own cell. The creeps reroute as the maze grows.
version: 1
world:
  size: [23, 15]
  cell_size: 1
  node_radius: 0.49
obstacles:
  - {type: capsule, position: [-7, 0.65, -2], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [-7, 0.65, 3], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [-3, 0.65, 2], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [-3, 0.65, -3], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [1, 0.65, -2], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [1, 0.65, 2], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [5, 0.65, 3], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [5, 0.65, -1], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [8, 0.65, 2], radius: 0.45, height: 2.2, layer: tower}
  - {type: capsule, position: [8, 0.65, -2], radius: 0.45, height: 2.2, layer: tower}
  - {type: box, position: [0, 0.35, 7], size: [22.96, 0.7, 0.96], layer: hedge}
  - {type: box, position: [0, 0.35, -7], size: [22.96, 0.7, 0.96], layer: hedge}
  - {type: box, position: [-7, 0.35, -4.5], size: [0.96, 0.7, 3.96], layer: hedge}
  - {type: box, position: [-7, 0.35, 0.5], size: [0.96, 0.7, 3.96], layer: hedge}
  - {type: box, position: [-3, 0.35, 4.5], size: [0.96, 0.7, 3.96], layer: hedge}
  - {type: box, position: [-3, 0.35, -0.5], size: [0.96, 0.7, 3.96], layer: hedge}
  - {type: box, position: [1, 0.35, -4.5], size: [0.96, 0.7, 3.96], layer: hedge}
  - {type: box, position: [1, 0.35, 0], size: [0.96, 0.7, 2.96], layer: hedge}
  - {type: box, position: [5, 0.35, 5], size: [0.96, 0.7, 2.96], layer: hedge}
  - {type: box, position: [5, 0.35, 1], size: [0.96, 0.7, 2.96], layer: hedge}
  - {type: box, position: [10, 0.35, 2], size: [2.96, 0.7, 0.96], layer: hedge}
  - {type: box, position: [10, 0.35, -2], size: [2.96, 0.7, 0.96], layer: hedge}
  - {type: box, name: tar, position: [-1, 0, 0], size: [2.9, 0.1, 2.9], cost: 3}
paths:
  - {name: runner, start: [-10, 0, -5], goal: [10, 0, 0], speed: 3}
  - {name: grunt, start: [-10, 0, 0], goal: [10, 0, 0], speed: 2}
  - {name: brute, start: [-10, 0, 5], goal: [10, 0, 0], speed: 1.3}
events:
  - {at: 1, add: {type: capsule, position: [-7, 0.65, 4], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 1.75, add: {type: capsule, position: [-7, 0.65, 5], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 2.5, add: {type: capsule, position: [-3, 0.65, -4], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 3.25, add: {type: capsule, position: [-3, 0.65, -5], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 4, add: {type: capsule, position: [1, 0.65, 3], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 4.75, add: {type: capsule, position: [1, 0.65, 4], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 5.5, add: {type: capsule, position: [1, 0.65, 5], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 6.25, add: {type: capsule, position: [5, 0.65, -2], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 7, add: {type: capsule, position: [5, 0.65, -3], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 7.75, add: {type: capsule, position: [5, 0.65, -4], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 8.5, add: {type: capsule, position: [5, 0.65, -5], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 9.25, add: {type: capsule, position: [8, 0.65, -3], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 10, add: {type: capsule, position: [8, 0.65, -4], radius: 0.45, height: 2.2, layer: tower}}
  - {at: 10.75, add: {type: capsule, position: [8, 0.65, -5], radius: 0.45, height: 2.2, layer: tower}}
