# Links and drops. The scout climbs a ladder, leaps the gap between two roofs, and drops down behind the wall.
# The cart takes only the gate, which lets it through one way.
version: 1
world: {node_radius: 0.125, ground: [level]}
obstacles:
  - {type: box, name: yard, position: [0, -0.5, 0], size: [24, 1, 16], layer: level}
  - {type: box, name: stable, position: [-4, 1.25, 3], size: [5, 2.5, 6], layer: level}
  - {type: box, name: barn, position: [3, 1.25, 3], size: [5, 2.5, 6], layer: level}
  - {type: box, name: front wall, position: [1, 0.75, -4], size: [0.4, 1.5, 8], layer: walls}
  - {type: box, name: back wall, position: [1, 0.75, 7], size: [0.4, 1.5, 2], layer: walls}
links:
  - {name: ladder, from: [-4, 0, -0.5], to: [-4, 2.5, 0.5], cost: 5, layer: climbs}
  - {name: leap, from: [-2, 2.5, 3], to: [1, 2.5, 3], layer: climbs}
  - {name: gate, from: [0, 0, -6], to: [2, 0, -6], one_way: true, layer: gates}
agents:
  - {name: scout, radius: 0.3, height: 1.8, drop: 3, links: [climbs]}
  - {name: cart, radius: 0.6, height: 1.2, links: [gates]}
search:
  smooth: line
paths:
  - {name: over the roofs, start: [-10, 0, -3], goal: [10, 0, 2], agent: scout, speed: 3}
  - {name: through the gate, start: [-10, 0, -5], goal: [10, 0, -3], agent: cart, speed: 2, acceleration: 2, turn_rate: 120}
