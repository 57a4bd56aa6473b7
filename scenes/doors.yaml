# Closing doors. The near door slides shut, then the far one; the walker waits until the near one opens again.
version: 1
world:
  size: [26, 16]
  node_radius: 0.25
obstacles:
  - {type: box, position: [0, 1, -7], size: [0.6, 2, 2]}
  - {type: box, position: [0, 1, 0], size: [0.6, 2, 6]}
  - {type: box, position: [0, 1, 7], size: [0.6, 2, 2]}
  - {type: box, name: near door, position: [0.5, 0.9, -1.3], size: [0.3, 1.8, 3.4], dynamic: true}
  - {type: box, name: far door, position: [0.5, 0.9, 1.3], size: [0.3, 1.8, 3.4], dynamic: true}
  - {type: box, name: crate, position: [6, 0.7, 0], size: [1.4, 1.4, 1.4], dynamic: true}
  - {type: capsule, position: [-6.5, 1.2, 1], radius: 0.7, height: 2.4}
paths:
  - {name: courier, start: [-11, 0, -5], goal: [11, 0, -5], speed: 2, smooth: line}
events:
  - {at: 1.5, move: near door, position: [0.5, 0.9, -4.5], over: 1.5}
  - {at: 5, move: far door, position: [0.5, 0.9, 4.5], over: 1}
  - {at: 6, move: crate, position: [6, 0.7, -4.8], rotation: [0, 45, 0], over: 3}
  - {at: 9, move: near door, position: [0.5, 0.9, -1.3], over: 1.5}
