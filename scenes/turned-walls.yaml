# Walls at odd angles, a fallen log and a leaning slab. Every shape is tested in 3D, under any rotation.
version: 1
world:
  size: [30, 20]
  node_radius: 0.25
obstacles:
  - {type: box, name: west wall, position: [-8, 1, -3], size: [0.6, 2, 15], rotation: [0, 18, 0]}
  - {type: box, name: middle wall, position: [-0.5, 1, 3.5], size: [0.6, 2, 14], rotation: [0, -14, 0]}
  - {type: box, name: east wall, position: [7.5, 1, -3.5], size: [0.6, 2, 14], rotation: [0, 24, 0]}
  - {type: box, name: slab, position: [-11.5, 0.9, 5.5], size: [3, 0.4, 3], rotation: [38, 30, 0]}
  - {type: capsule, name: log, position: [4.5, 0.55, 6.5], radius: 0.55, height: 5, rotation: [90, 70, 0]}
  - {type: capsule, name: post, position: [-3.2, 1.5, -6], radius: 0.6, height: 3}
  - {type: sphere, name: boulder, position: [3.6, 0.9, -1], radius: 1.2}
  - {type: sphere, name: stone, position: [12.5, 0.5, 0.5], radius: 0.9}
paths:
  - {name: through, start: [-13.5, 0, -7.5], goal: [13, 0, -7.5]}
