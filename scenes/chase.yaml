# A hound chases a hare. The forest slows the hare but not the hound, and the road through it is quick for both.
version: 1
world: {size: [40, 24], node_radius: 0.25}
obstacles:
  - {type: box, name: forest, position: [0, 0, 0], size: [16, 1, 24], cost: 3, layer: forest}
  - {type: box, name: road, position: [0, 0, 7], size: [40, 1, 2], cost: 0.5, priority: 1, layer: road}
  - {type: box, name: hut, position: [-12, 1, -1], size: [3, 2, 5], rotation: [0, 20, 0]}
  - {type: sphere, name: rock, position: [12, 0.5, 1], radius: 1.5}
agents:
  - {name: hare, radius: 0.3}
  - {name: hound, radius: 0.5, costs: {forest: 1}}
search:
  smooth: line
paths:
  - {name: hare, start: [-9, -7], goal: [17, -6], agent: hare, speed: 3, slowed_by_cost: true}
  - {name: hound, start: [-18, 4], follow: hare, within: 1.5, agent: hound, speed: 2.5, acceleration: 6, turn_rate: 360}
