# Three guards of one size, each with its own keys and tastes. They share one grid and its navigation mesh.
version: 1
world: {size: [30, 20], node_radius: 0.1}
agents:
  - {name: guard, radius: 0.4}
obstacles:
  - {type: box, position: [0, 1, -8], size: [0.6, 2, 4]}
  - {type: box, position: [0, 1, -2.5], size: [0.6, 2, 3]}
  - {type: box, position: [0, 1, 3.75], size: [0.6, 2, 5.5]}
  - {type: box, position: [0, 1, 9.25], size: [0.6, 2, 1.5]}
  - {type: box, position: [0, 1, 0], size: [0.6, 2, 2], cost: 1, layer: red_doors}
  - {type: box, position: [0, 1, -5], size: [0.6, 2, 2], cost: 1, layer: blue_doors}
  - {type: box, position: [-6, 0, 6], size: [9, 0.1, 5], cost: 3, layer: marsh}
  - {type: box, position: [-7, 1, -3], size: [4, 2, 1.5], rotation: [0, 30, 0]}
  - {type: box, position: [6, 1, 2], size: [1.5, 2, 5], rotation: [0, -20, 0]}
  - {type: sphere, position: [8, 1, -5], radius: 1.5}
search: {algorithm: navmesh}
paths:
  - {name: with the blue key, start: [-13, 0], goal: [13, 0], agent: guard, avoid: [red_doors]}
  - {name: with both keys, start: [-13, 0], goal: [13, 0], agent: guard}
  - {name: wading, start: [-13, 0], goal: [13, 0], agent: guard, avoid: [red_doors, blue_doors], costs: {marsh: 1}}
