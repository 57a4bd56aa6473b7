# A maze with one way through. Step the search in the viewer to watch A* try the dead ends.
version: 1
world:
  size: [28, 19]
  node_radius: 0.25
obstacles:
  - {type: box, position: [-13.5, 0.6, 0], size: [0.4, 1.2, 18.4]}
  - {type: box, position: [-10.5, 0.6, -4.5], size: [0.4, 1.2, 9.4]}
  - {type: box, position: [-4.5, 0.6, 0], size: [0.4, 1.2, 12.4]}
  - {type: box, position: [1.5, 0.6, 7.5], size: [0.4, 1.2, 3.4]}
  - {type: box, position: [4.5, 0.6, -6], size: [0.4, 1.2, 6.4]}
  - {type: box, position: [4.5, 0.6, 4.5], size: [0.4, 1.2, 3.4]}
  - {type: box, position: [7.5, 0.6, 1.5], size: [0.4, 1.2, 3.4]}
  - {type: box, position: [10.5, 0.6, -4.5], size: [0.4, 1.2, 3.4]}
  - {type: box, position: [10.5, 0.6, 3], size: [0.4, 1.2, 6.4]}
  - {type: box, position: [13.5, 0.6, 0], size: [0.4, 1.2, 18.4]}
  - {type: box, position: [0, 0.6, -9], size: [27.4, 1.2, 0.4]}
  - {type: box, position: [-9, 0.6, -6], size: [3.4, 1.2, 0.4]}
  - {type: box, position: [-1.5, 0.6, -6], size: [6.4, 1.2, 0.4]}
  - {type: box, position: [9, 0.6, -6], size: [3.4, 1.2, 0.4]}
  - {type: box, position: [-6, 0.6, -3], size: [3.4, 1.2, 0.4]}
  - {type: box, position: [4.5, 0.6, -3], size: [12.4, 1.2, 0.4]}
  - {type: box, position: [-9, 0.6, 0], size: [3.4, 1.2, 0.4]}
  - {type: box, position: [3, 0.6, 0], size: [15.4, 1.2, 0.4]}
  - {type: box, position: [-9, 0.6, 3], size: [9.4, 1.2, 0.4]}
  - {type: box, position: [1.5, 0.6, 3], size: [6.4, 1.2, 0.4]}
  - {type: box, position: [-7.5, 0.6, 6], size: [6.4, 1.2, 0.4]}
  - {type: box, position: [0, 0.6, 6], size: [3.4, 1.2, 0.4]}
  - {type: box, position: [7.5, 0.6, 6], size: [6.4, 1.2, 0.4]}
  - {type: box, position: [0, 0.6, 9], size: [27.4, 1.2, 0.4]}
search:
  algorithm: astar
paths:
  - {name: escape, start: [-12, 0, -7.5], goal: [12, 0, 7.5]}
