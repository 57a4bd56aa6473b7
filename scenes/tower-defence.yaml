# Tower defence on tiles: with this node radius a tower blocks just its own cell. The creeps reroute as the maze grows.
version: 1
world:
  size: [23, 13]
  cell_size: 1
  node_radius: 0.49
obstacles:
  - {type: box, position: [-6, 0.6, -6], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [-6, 0.6, -5], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [-6, 0.6, -4], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [-6, 0.6, -3], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [-2, 0.6, 6], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [-2, 0.6, 5], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [-2, 0.6, 4], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [-2, 0.6, 3], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [2, 0.6, -6], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [2, 0.6, -5], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [2, 0.6, -4], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [2, 0.6, -3], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [6, 0.6, 6], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [6, 0.6, 5], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [6, 0.6, 4], size: [0.96, 1.2, 0.96]}
  - {type: box, position: [6, 0.6, 3], size: [0.96, 1.2, 0.96]}
paths:
  - {name: runner, start: [-11, 0, 0], goal: [11, 0, 0], speed: 2.5}
  - {name: grunt, start: [-11, 0, -4], goal: [11, 0, 0], speed: 1.8}
  - {name: brute, start: [-11, 0, 4], goal: [11, 0, 0], speed: 1.3}
events:
  - {at: 0.5, add: {type: box, position: [-6, 0.6, -2], size: [0.96, 1.2, 0.96]}}
  - {at: 0.75, add: {type: box, position: [-6, 0.6, -1], size: [0.96, 1.2, 0.96]}}
  - {at: 1, add: {type: box, position: [-6, 0.6, 0], size: [0.96, 1.2, 0.96]}}
  - {at: 1.25, add: {type: box, position: [-6, 0.6, 1], size: [0.96, 1.2, 0.96]}}
  - {at: 1.5, add: {type: box, position: [-6, 0.6, 2], size: [0.96, 1.2, 0.96]}}
  - {at: 1.75, add: {type: box, position: [-6, 0.6, 3], size: [0.96, 1.2, 0.96]}}
  - {at: 2, add: {type: box, position: [-2, 0.6, 2], size: [0.96, 1.2, 0.96]}}
  - {at: 2.25, add: {type: box, position: [-2, 0.6, 1], size: [0.96, 1.2, 0.96]}}
  - {at: 2.5, add: {type: box, position: [-2, 0.6, 0], size: [0.96, 1.2, 0.96]}}
  - {at: 2.75, add: {type: box, position: [-2, 0.6, -1], size: [0.96, 1.2, 0.96]}}
  - {at: 3, add: {type: box, position: [-2, 0.6, -2], size: [0.96, 1.2, 0.96]}}
  - {at: 3.25, add: {type: box, position: [-2, 0.6, -3], size: [0.96, 1.2, 0.96]}}
  - {at: 3.5, add: {type: box, position: [2, 0.6, -2], size: [0.96, 1.2, 0.96]}}
  - {at: 3.75, add: {type: box, position: [2, 0.6, -1], size: [0.96, 1.2, 0.96]}}
  - {at: 4, add: {type: box, position: [2, 0.6, 0], size: [0.96, 1.2, 0.96]}}
  - {at: 4.25, add: {type: box, position: [2, 0.6, 1], size: [0.96, 1.2, 0.96]}}
  - {at: 4.5, add: {type: box, position: [2, 0.6, 2], size: [0.96, 1.2, 0.96]}}
  - {at: 4.75, add: {type: box, position: [2, 0.6, 3], size: [0.96, 1.2, 0.96]}}
  - {at: 5, add: {type: box, position: [6, 0.6, 2], size: [0.96, 1.2, 0.96]}}
  - {at: 5.25, add: {type: box, position: [6, 0.6, 1], size: [0.96, 1.2, 0.96]}}
  - {at: 5.5, add: {type: box, position: [6, 0.6, 0], size: [0.96, 1.2, 0.96]}}
  - {at: 5.75, add: {type: box, position: [6, 0.6, -1], size: [0.96, 1.2, 0.96]}}
  - {at: 6, add: {type: box, position: [6, 0.6, -2], size: [0.96, 1.2, 0.96]}}
  - {at: 6.25, add: {type: box, position: [6, 0.6, -3], size: [0.96, 1.2, 0.96]}}
