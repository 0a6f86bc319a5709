"""The terminal's loop: it shows what the conversation yields, and sends back what is typed."""

from guess.cli import exit_status
from guess.cli.keyboard import without_stray_escapes
from guess.cli.screen import Screen
from guess.cli.streams import LineTooLongError
from guess.talk.values import Question, T, Talk


def play(talk: Talk[T], screen: Screen) -> T:
    """Drive the game at the terminal: print its messages, and pass it the player's answers.

    `talk` is a generator: a function that pauses at each `yield`. `talk.send(typed)` lets it go
    on to its next `yield`, and gives us the value that it yields there. Inside the generator,
    `typed` becomes the result of the `yield` at which it had paused. So where the conversation
    says `line = yield question`, we get the question, and it gets the line.

    When the generator returns, `send` raises StopIteration, which holds the returned value.
    """
    typed = None
    while True:
        try:
            value = talk.send(typed)
        except StopIteration as end:
            result: T = end.value
            return result
        if isinstance(value, Question):
            typed = _get_line(value, screen)
        else:
            screen.show(value)
            typed = None


def _get_line(question: Question, screen: Screen) -> str | None:
    """Ask a question and return the line that the player types, or None if the input has ended."""
    try:
        return without_stray_escapes(str(input(screen.prompt(question.prompt))))
    except UnicodeDecodeError:
        return "\N{REPLACEMENT CHARACTER}"  # This is never a valid answer, so the game asks again.
    except (EOFError, OSError) as error:  # The input has ended, or the terminal was closed.
        if isinstance(error, OSError) and error.errno is None:
            raise  # This is no system error. pytest raises it if input() was not mocked.
        screen.say()
        return None
    except LineTooLongError as error:
        screen.say()
        screen.warn(str(error))
        raise SystemExit(exit_status.BAD_USAGE) from None
    except KeyboardInterrupt:
        screen.say()
        raise
