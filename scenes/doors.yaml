# Closing doors. Three rooms, whose sliding doors turn the walkers round, shut them out, and at last let them through.
version: 1
world:
  size: [30, 20]
  node_radius: 0.25
obstacles:
  - {type: box, position: [0, 0.7, 9.75], size: [30, 1.4, 0.5]}
  - {type: box, position: [0, 0.3, -9.75], size: [30, 0.6, 0.5]}
  - {type: box, position: [-14.75, 0.7, 0], size: [0.5, 1.4, 19]}
  - {type: box, position: [14.75, 0.7, 0], size: [0.5, 1.4, 19]}
  - {type: box, position: [-5, 0.7, -8.25], size: [0.5, 1.4, 2.5]}
  - {type: box, position: [-5, 0.7, -0.25], size: [0.5, 1.4, 7.5]}
  - {type: box, position: [-5, 0.7, 8], size: [0.5, 1.4, 3]}
  - {type: box, position: [5, 0.7, -7.5], size: [0.5, 1.4, 4]}
  - {type: box, position: [5, 0.7, 1], size: [0.5, 1.4, 7]}
  - {type: box, position: [5, 0.7, 8.5], size: [0.5, 1.4, 2]}
  - {type: box, name: south-west door, position: [-4.55, 0.8, -2.2], size: [0.3, 1.6, 3.4], dynamic: true}
  - {type: box, name: north-west door, position: [-4.55, 0.8, 1.7], size: [0.3, 1.6, 3.4], dynamic: true}
  - {type: box, name: south-east door, position: [5.45, 0.8, -4], size: [0.3, 1.6, 3.4], dynamic: true}
  - {type: box, name: north-east door, position: [5.45, 0.8, 2.7], size: [0.3, 1.6, 3.4], dynamic: true}
  - {type: box, name: crate, position: [10, 0.8, 0], size: [1.6, 1.6, 1.6], dynamic: true}
  - {type: box, name: table, position: [-10, 0.45, 0.5], size: [4, 0.9, 1.8], layer: furniture}
  - {type: box, name: shelf, position: [-12, 0.6, 8.6], size: [4, 1.2, 1], layer: furniture}
  - {type: box, name: chest, position: [12.5, 0.6, -7.5], size: [1.8, 1.2, 1.8], rotation: [0, 20, 0], layer: furniture}
  - {type: capsule, position: [0, 0.95, -6], radius: 0.55, height: 3}
  - {type: capsule, position: [0, 0.95, 0], radius: 0.55, height: 3}
  - {type: capsule, position: [0, 0.95, 7.5], radius: 0.55, height: 3}
  - {type: sphere, position: [-13, 0.6, -8], radius: 0.8, layer: plant}
  - {type: sphere, position: [13, 0.6, 8], radius: 0.8, layer: plant}
  - {type: sphere, position: [3.2, 0.6, -8.2], radius: 0.8, layer: plant}
agents:
  - {name: person, radius: 0.4, height: 1.8}
search:
  smooth: line
paths:
  - {name: courier, start: [-12, 0, -4], goal: [12, 0, -4], agent: person, speed: 2.5}
  - {name: guard, start: [12, 0, 4], goal: [-12, 0, 5], agent: person, speed: 1.5}
events:
  - {at: 0.5, move: north-west door, position: [-4.55, 0.8, 5], over: 1.5}
  - {at: 7, move: north-east door, position: [5.45, 0.8, 6], over: 1}
  - {at: 8, move: crate, position: [8.5, 0.8, -4], rotation: [0, 45, 0], over: 3}
  - {at: 11, move: south-east door, position: [5.45, 0.8, -0.7], over: 1.5}
