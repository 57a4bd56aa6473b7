# A gate with a low beam. The cart passes under it; the taller porter has to go round the wall.
version: 1
world:
  size: [20, 14]
  node_radius: 0.25
obstacles:
  - {type: box, name: south wall, position: [0, 1.1, -5.25], size: [0.6, 2.2, 3.5]}
  - {type: box, name: north wall, position: [0, 1.1, 2], size: [0.6, 2.2, 4]}
  - {type: capsule, name: beam, position: [0, 1.5, -1.75], radius: 0.25, height: 4.6, rotation: [90, 0, 0]}
  - {type: box, name: crate, position: [4.5, 0.6, 2.5], size: [1.2, 1.2, 1.2], rotation: [0, 25, 0]}
  - {type: sphere, name: bush, position: [-4.5, 0.5, -4], radius: 1}
agents:
  - {name: cart, radius: 0.5, height: 1}
  - {name: porter, radius: 0.4, height: 1.9}
paths:
  - {name: cart, start: [-8, 0, -2.5], goal: [8, 0, -1], agent: cart, smooth: line}
  - {name: porter, start: [-8, 0, 0], goal: [8, 0, 1], agent: porter, smooth: curve}
