# Walls at odd angles, a fallen log and a leaning slab. Every shape is tested in 3D, under any rotation.
version: 1
world:
  size: [30, 20]
  node_radius: 0.25
obstacles:
  - {type: box, name: west wall, position: [-8, 0.7, -3], size: [0.6, 1.4, 15], rotation: [0, 18, 0]}
  - {type: box, name: middle wall, position: [-0.5, 0.7, 3.5], size: [0.6, 1.4, 14], rotation: [0, -14, 0]}
  - {type: box, name: east wall, position: [7.5, 0.7, -3.5], size: [0.6, 1.4, 14], rotation: [0, 24, 0]}
  - {type: box, name: slab, position: [-11.5, 0.9, 5.5], size: [3, 0.4, 3], rotation: [38, 30, 0]}
  - {type: capsule, name: log, position: [4.5, 0.55, 6.5], radius: 0.55, height: 5, rotation: [90, 70, 0], layer: tree}
  - {type: capsule, name: stump, position: [-3.2, 1.5, -6], radius: 0.6, height: 3, layer: tree}
  - {type: sphere, name: holly, position: [3.6, 0.9, -1], radius: 1.2, layer: bush}
  - {type: sphere, name: gorse, position: [12.5, 0.5, 0.5], radius: 0.9, layer: bush}
paths:
  - {name: through, start: [-13.5, 0, -7.5], goal: [13, 0, -7.5]}
