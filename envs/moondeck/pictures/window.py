"""The window of render_mode="human"."""

import warnings
from importlib.util import find_spec
from typing import Any

from moondeck.pictures.raster import as_image
from moondeck.pictures.scene import HEIGHT, WIDTH, Scene

FRAMES_A_SECOND = 4


class Window:
    """Opens at the first picture. Once a person closes it, the game goes on without it."""

    def __init__(self, title: str) -> None:
        self._title, self._dismissed = title, False
        self._clock: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Window, (self._title,)

    def show(self, scene: Scene) -> None:
        if self._dismissed:
            return
        if find_spec("pygame") is None:  # no error: the libraries' checkers try every mode
            message = 'render_mode="human" shows nothing without pygame. Install with: pip install "moondeck[window]"'
            warnings.warn(message, stacklevel=4)
            self._dismissed = True
            return
        import pygame

        if self._clock is None or not pygame.display.get_init():  # another environment may have closed it
            pygame.display.init()
            pygame.display.set_caption(self._title)
            pygame.display.set_mode((WIDTH, HEIGHT), pygame.RESIZABLE)
            self._clock = pygame.time.Clock()
        if any(event.type == pygame.QUIT for event in pygame.event.get()):
            self.close()
            self._dismissed = True
            return
        screen: Any = pygame.display.get_surface()
        picture = pygame.image.frombytes(as_image(scene).tobytes(), (WIDTH, HEIGHT), "RGB")
        place = picture.get_rect().fit(screen.get_rect())
        screen.fill("black")
        screen.blit(pygame.transform.smoothscale(picture, place.size), place)
        pygame.display.flip()
        self._clock.tick(FRAMES_A_SECOND)

    def close(self) -> None:
        if self._clock is not None:
            import pygame

            pygame.display.quit()
            self._clock = None
