# Three bodies and three gaps. Each takes the nearest gap that it fits through, and keeps its radius from every corner.
version: 1
world:
  size: [28, 20]
  node_radius: 0.125
  edge: wall
obstacles:
  - {type: box, position: [0, 0.9, -8.5], size: [1, 1.8, 3]}
  - {type: box, position: [0, 0.9, -4], size: [1, 1.8, 4]}
  - {type: box, position: [0, 0.9, 2], size: [1, 1.8, 4]}
  - {type: box, position: [0, 0.9, 9], size: [1, 1.8, 2]}
  - {type: capsule, name: pillar, position: [-5.5, 1.3, 0.5], radius: 0.8, height: 2.6}
  - {type: sphere, name: boulder, position: [5.5, 0.6, -1], radius: 1.3}
agents:
  - {name: cat, radius: 0.2, height: 0.4}
  - {name: knight, radius: 0.6}
  - {name: tank, radius: 1.4, height: 2.5}
search:
  smooth: curve
paths:
  - {name: knight, start: [-11, 0, -6], goal: [11, 0, -6], agent: knight, speed: 2.5}
  - {name: cat, start: [-11, 0, -8.5], goal: [11, 0, -8.5], agent: cat, speed: 3}
  - {name: tank, start: [-11, 0, -3], goal: [11, 0, -3], agent: tank, speed: 2}
