# Four streams cross a market square, and a porter pushes a cart through them.
crowd: true
world: {size: [44, 44], node_radius: 0.125, center: [0, 0, 0], edge: wall}
obstacles:
  - {name: inn, type: box, position: [-16, 1.5, -16], size: [12, 3, 12], layer: houses}
  - {name: guild hall, type: box, position: [16, 2, -16], size: [12, 4, 12], layer: houses}
  - {name: bakery, type: box, position: [-16, 1.5, 16], size: [12, 3, 12], layer: houses}
  - {name: granary, type: box, position: [16, 2, 16], size: [12, 4, 12], layer: houses}
  - {name: fountain, type: sphere, position: [0, 0, 0], radius: 1.6, layer: stalls}
  - {name: fish, type: box, position: [-6, 0.5, -6], size: [3.5, 1, 1.4], rotation: [0, 45, 0], layer: stalls}
  - {name: cloth, type: box, position: [6, 0.5, -6], size: [3.5, 1, 1.4], rotation: [0, -45, 0], layer: stalls}
  - {name: fruit, type: box, position: [-6, 0.5, 6], size: [3.5, 1, 1.4], rotation: [0, -45, 0], layer: stalls}
  - {name: pots, type: box, position: [6, 0.5, 6], size: [3.5, 1, 1.4], rotation: [0, 45, 0], layer: stalls}
agents:
  - {name: adult, radius: 0.35, height: 1.7}
  - {name: child, radius: 0.25, height: 1.1}
  - {name: porter, radius: 0.8, height: 2}
search: {smooth: line}
paths:
  - {name: east, start: [-17, 0], goal: [17, 0], agent: adult, speed: 1.4, count: 64}
  - {name: west, start: [17, 0], goal: [-17, 0], agent: adult, speed: 1.3, count: 64}
  - {name: north, start: [0, -17], goal: [0, 17], agent: adult, speed: 1.2, count: 49}
  - {name: school, start: [0, 17], goal: [0, -17], agent: child, speed: 1.6, count: 36}
  - {name: cart, start: [-20, 8], goal: [20, -8], agent: porter, speed: 0.9, body_weight: 10}
