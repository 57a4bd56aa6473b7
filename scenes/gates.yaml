# An army comes to a wall with three gates. Guards plug the nearest, and the queue spreads over the other two.
crowd: true
world: {size: [90, 50], node_radius: 0.125, edge: wall}
obstacles:
  - {type: box, position: [0, 1.5, -19.5], size: [2, 3, 11]}
  - {type: box, position: [0, 1.5, -6], size: [2, 3, 8]}
  - {type: box, position: [0, 1.5, 8], size: [2, 3, 12]}
  - {type: box, position: [0, 1.5, 21.5], size: [2, 3, 7]}
agents:
  - {name: soldier, radius: 0.4}
  - {name: ogre, radius: 1, height: 3}
paths:
  - {name: army, start: [-22, -2], goal: [28, 0], agent: soldier, count: 300, speed: 3}
  - {name: ogres, start: [-39, 0], goal: [28, 0], agent: ogre, count: 9, speed: 2.5}
  - {name: left guard, start: [0, -1], goal: [0, -1], agent: soldier, pinned: true}
  - {name: middle guard, start: [0, 0], goal: [0, 0], agent: soldier, pinned: true}
  - {name: right guard, start: [0, 1], goal: [0, 1], agent: soldier, pinned: true}
