test('csharp', find_program('run.py'), args: [libnavgrid, cc.cmd_array()], env: with_declarations, suite: 'csharp',
  timeout: 120)
