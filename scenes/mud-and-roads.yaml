# Cost areas. The road is cheap and the marsh is dear, so the cheapest way is not the shortest.
version: 1
world:
  size: [32, 22]
  node_radius: 0.25
obstacles:
  - {type: sphere, name: marsh, position: [0, 0, -3], radius: 6.5, cost: 5}
  - {type: box, name: mud, position: [-9, 0, -7.5], size: [6, 0.2, 4], rotation: [0, 20, 0], cost: 2.5}
  - {type: box, name: west road, position: [-8.5, 0, 2], size: [14, 0.2, 1.6], rotation: [0, -42, 0], cost: 0.4}
  - {type: box, name: north road, position: [0, 0, 6.5], size: [7.6, 0.2, 1.6], cost: 0.4}
  - {type: box, name: east road, position: [8.5, 0, 2], size: [14, 0.2, 1.6], rotation: [0, 42, 0], cost: 0.4}
  - {type: box, name: barn, position: [-10, 1.2, 7.5], size: [4, 2.4, 3], rotation: [0, -42, 0]}
  - {type: sphere, name: boulder, position: [9.5, 0.7, -6], radius: 1.5}
  - {type: capsule, name: silo, position: [9, 1.6, 7.5], radius: 1.1, height: 4}
agents:
  - {name: wagon, radius: 0.5, margin: 0.6}
paths:
  - {name: wagon, start: [-14, 0, -4], goal: [14, 0, -4], agent: wagon, smooth: line, speed: 3}
