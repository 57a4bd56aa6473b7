# A hill with a bridge. One path crosses the ravine and winds up to the top; the other passes under the bridge.
version: 1
world:
  node_radius: 0.2
  ground: [bridge, hills]
obstacles:
  - {type: mesh, name: bridge, file: models/bridge.obj, position: [-10, 7, -4], layer: bridge}
  - {type: heightmap, name: hills, file: models/hill.png, position: [0, 0, 0], size: [72, 20, 52], layer: hills}
  - {type: mesh, file: models/pine.obj, position: [-31, 8.7, 20], scale: 1.2, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-27, 9.6, 16], scale: 1.2, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-32, 9.9, 12], scale: 1.3, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-23, 8.5, 21], scale: 1.2, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-21, 9, 12], scale: 1.1, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-27, 9.5, 7], scale: 1.3, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-33, 8, 4], scale: 1.7, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-24, 5.9, -12], scale: 1.6, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-20, 4.4, -19], scale: 1.6, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [-33, 6.6, -8], scale: 1.2, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [1, 7.3, 20], scale: 1.4, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [5, 7.2, 23], scale: 1.3, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [31, 7.1, 22], scale: 1.2, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [33, 7.3, -6], scale: 1.2, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [29, 5.3, -14], scale: 1.2, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [32, 4.4, -19], scale: 1.7, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [24, 3.7, -20], scale: 1.6, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [12, 4.6, -17], scale: 1.6, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [4, 4.1, -20], scale: 1.6, layer: trees}
  - {type: mesh, file: models/pine.obj, position: [8, 4, -22], scale: 1.2, layer: trees}
agents:
  - {name: hiker, radius: 0.4, height: 1.8, step: 0.4, max_slope: 35}
paths:
  - {name: to the top, start: [-30, 4.3, -20], goal: [17, 17, 7], agent: hiker, speed: 5}
  - {name: up the ravine, start: [-10.5, 0.9, -23], goal: [-12, 1, 22], agent: hiker, speed: 3}
