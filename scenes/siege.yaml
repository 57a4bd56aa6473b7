# A castle is stormed. Soldiers queue for two ladders and a stair, while the guard sallies out by the gate, which
# then drops behind it.
crowd: true
world: {node_radius: 0.1, ground: [level]}
obstacles:
  - {type: box, name: field, position: [0, -0.5, 0], size: [44, 1, 30], layer: level}
  - {type: box, name: north wall, position: [2, 1.5, 8.25], size: [4, 3, 13.5], layer: level}
  - {type: box, name: south wall, position: [2, 1.5, -8.25], size: [4, 3, 13.5], layer: level}
  - {type: box, name: arch, position: [2, 2.8, 0], size: [4, 0.4, 3], layer: level}
  - {type: mesh, name: siege stair, file: models/stairs.obj, position: [-4.5, 0, -11], scale: [1, 1, 2], layer: level}
  - {type: mesh, name: north stair, file: models/stairs.obj, position: [8.5, 0, 9], rotation: [0, 180, 0], scale: [1, 1, 2], layer: level}
  - {type: mesh, name: south stair, file: models/stairs.obj, position: [8.5, 0, -6], rotation: [0, 180, 0], scale: [1, 1, 2], layer: level}
  - {type: box, name: keep, position: [19, 3, 0], size: [5, 6, 7], layer: buildings}
  - {type: box, name: gate, position: [2, 4.3, 0], size: [0.4, 2.6, 3], layer: buildings, dynamic: true}
links:
  - {name: north ladder, from: [-0.7, 0, 10], to: [0.6, 3, 10]}
  - {name: middle ladder, from: [-0.7, 0, 6], to: [0.6, 3, 6]}
agents:
  - {name: soldier, radius: 0.3, height: 1.8}
  - {name: knight, radius: 0.45, height: 2.1, links: []}
search: {smooth: line}
paths:
  - {name: left wing, start: [-17, 0, 11], goal: [13, 0, 10], agent: soldier, speed: 1.8, count: 16}
  - {name: centre, start: [-17, 0, 5], goal: [13, 0, 5], agent: soldier, speed: 1.8, count: 16}
  - {name: right wing, start: [-16, 0, -10], goal: [13, 0, -8], agent: soldier, speed: 1.8, count: 49}
  - {name: guard, start: [7, 0, 0], goal: [-14, 0, -2], agent: knight, speed: 3, count: 9, formation: true, body_weight: 4}
events:
  - {at: 6, move: gate, position: [2, 1.3, 0], over: 0.5}
