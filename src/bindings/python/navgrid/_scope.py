"""A generator as a context manager that Ctrl+C cannot leave half done.

An interrupt can skip `__exit__`: on the way into one that is Python code and, in Python 3.14, just after `__enter__`
or at the end of a loop in the body. So only the `with` itself holds the generator. However that is left, the generator
is dropped, which runs its `finally`. A frame must not hold it, since a prompt or a notebook keeps the traceback.
"""

import functools
import weakref
from typing import Any, Callable, Generator, Generic, TypeVar

Given = TypeVar("Given")


def _finish(generator: Callable[[], Any], kind: object, exception: object, traceback: object) -> None:
    next(generator(), None)


class _Exit(functools.partial[None]):
    __slots__ = ("generator",)
    generator: object


class _MethodProperty(property):
    """It can also be called through its class, as ExitStack does."""

    def __call__(self, instance: object, *arguments: object) -> Any:
        return self.__get__(instance)(*arguments)


class Scope(Generic[Given]):
    """Runs the generator up to its `yield` before the `with`, and to its end afterwards. It sees no exception."""

    __slots__ = ("_generator",)

    def __init__(self, generator: Generator[Given, None, None]) -> None:
        self._generator = generator

    def __enter__(self) -> Given:
        try:
            return next(self._generator)
        except BaseException:
            self._generator.close()
            raise

    def _bind_exit(self) -> _Exit:
        bound = _Exit(_finish, weakref.ref(self._generator))
        bound.generator = self._generator
        return bound

    __exit__: Callable[[Any, Any, Any, Any], None] = _MethodProperty(_bind_exit)
