"""A generator as a context manager that Ctrl+C cannot leave half done.

With contextlib's, an interrupt on the way into `__exit__` leaves the generator waiting for as long as the traceback
lasts, and a prompt or a notebook keeps that. Here no frame holds the generator, so it is closed at once.
"""

import functools
import weakref
from typing import Any, Callable, Generator

Steps = Generator[None, None, None]


def _finish(steps: Callable[[], Any], *exception: object) -> None:
    next(steps(), None)


class _MethodProperty(property):
    """It can also be called through its class, as ExitStack does."""

    def __call__(self, instance: object, *arguments: object) -> Any:
        return self.__get__(instance)(*arguments)


class Scope:
    """Runs the generator up to its `yield` before the `with`, and to its end afterwards. It sees no exception."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps

    def __enter__(self) -> None:
        try:
            return next(self._steps)
        except BaseException:
            self._steps.close()
            raise

    def _bind_exit(self) -> Callable[..., None]:
        """The `with` holds the result, and through it the generator, until it is left in any way."""
        finish = functools.partial(_finish, weakref.ref(self._steps))
        vars(finish)["steps"] = self._steps
        return finish

    __exit__: Any = _MethodProperty(_bind_exit)
