"""The zoom: an animation of how one move restricts where the moves after it can be played.

It goes in stages. Stage 0 shows the move, stage 1 the region of the reply, and each later stage
drops one more spot from the front of the address. Between two stages a copy of one board, the card,
grows to fill the view and then dissolves.

Each highlight is placed afresh at every stage, from the part of the address that is left. No
transform piles up, so stage 99 is as exact as stage 0.
"""

from collections.abc import Iterator, Sequence

from ...phrases.sending import Destination, board_won, later_reason, reason, stage_destinations
from ...rules import SPOTS, is_inside
from ...scene.keyframes import Group, Node, sample, slides_of
from ...scene.motion import AT_REST, GENTLE, HIDDEN, STEADY, Pose, PoseKey
from ...scene.scene import Hold
from ...scene.shapes import Style
from ..board import board, contents_of
from ..board_states import BoardStates
from ..context import Context, Picture
from ..ladder_rows import LEVELS_BEFORE_GAP, LadderRow, links, move_row, region_row
from ..layers.ladder import Ladder
from ..layers.marks import newest
from ..layers.region import framed, open_board, open_boards_in_view
from ..layers.sent import sending_arrows
from ..layout import Block
from ..nested_highlights import Highlights, NestedHighlights
from ..theme import zoom_role
from ..timeline import Timeline
from ..viewport import Viewport
from ..wording import Statement, board_name, unframed_board_name, words_and_ladder
from .card import Lift, card
from .paths import ladder_for, row_key

_STAGE = 2.0  # seconds, ending with the card's growth and dissolving
_GROWTH, _DISSOLVE = 0.6, 0.15
_FADE = 0.4  # seconds, for the highlights that an escalation cancels


def zoom(context: Context) -> Picture:
    """Draw the zoom of the game's last move, which enlarges one board after another.

    It pauses at each stage: on the move, and then on each later move that this one restricts.
    """
    return _Zoom(context).picture()


class _Zoom:
    def __init__(self, context: Context) -> None:
        self.context, self.turn = context, context.shown[-1]
        self.stages = self.turn.stages_within(context.expansions)
        self.escalates = self.turn.escalated and len(self.stages) > 1
        self.trail = NestedHighlights(context.game, context.theme)
        self.step_tones = context.theme.step_tones(context.game.depth)
        self.board_states = BoardStates(context.game.position)
        claims = list(stage_destinations(context.game))
        self.claims: list[Destination | None] = [next(iter(claims), None), *claims]
        """The claim to show at each stage. Stage 0 shows that of stage 1, about the reply."""
        annotations = context.annotations
        self.tells_the_reply = annotations.ladder or annotations.explains
        """Whether there are words about the reply, so that stage 0 has to show its region too."""

    def picture(self) -> Picture:
        context, view, count = self.context, self.context.view, len(self.stages)
        holds, note = tuple(map(self._hold, range(count))), context.notes.get(self.turn.number)
        timeline = Timeline(
            [(0, self.turn)], holds, still=0, notes=[(0, note)] if note is not None else ()
        )
        shown = [(self._grown(stage), self._highlights(view, stage)) for stage in range(count)]
        shown[0] = 0, shown[0][1]._replace(beneath=(*self._preview(), *shown[0][1].beneath))
        freed = self._freed()
        arrows = [(0, self.turn), *([(self._departure(1), None)] if count > 2 else [])]
        contents = contents_of(context, timeline)
        nodes = board(
            context,
            timeline,
            region=self._open_boards(),
            trail=[slides_of((time, [Group("highlights", each.beneath)]) for time, each in shown)],
            present=[
                slides_of(
                    (time, (Group("highlights", each.above), *self._frame(stage)))
                    for stage, (time, each) in enumerate(shown)
                ),
                self._newest(),
                freed,
            ],
            pointers=[
                sending_arrows(
                    view,
                    context.theme,
                    context.words,
                    arrows if context.annotations.explains else (),
                )
            ],
            cover=[card(view, context.theme, contents, list(self._lifts()))],
        )
        statements = [
            (self._departure(stage - 1), self._statement(stage)) for stage in range(count)
        ]
        # The later stages are other players' turns, so a zoom does not say whose turn it is.
        blocks = words_and_ladder(context, statements, self._ladder(), tells_turns=False)
        return Picture(timeline, nodes, blocks)

    def _departure(self, stage: int) -> float:
        """Return the time in seconds at which ``stage`` ends, as the next board starts to grow."""
        return max(0, (stage + 1) * _STAGE - _GROWTH - _DISSOLVE) / self.context.speed

    def _grown(self, stage: int) -> float:
        """Return the time in seconds at which the board growing into ``stage`` fills the view.

        The picture under it can then change unseen.
        """
        return max(0, stage * _STAGE - _DISSOLVE) / self.context.speed

    def _arrival(self, stage: int) -> float:
        return stage * _STAGE / self.context.speed

    def _rest(self, stage: int) -> float:
        """Return the time in seconds from which nothing moves in ``stage``.

        That is when the stage begins, or after an escalation's highlights have faded.
        """
        fade = _FADE if self.escalates and stage == 1 else 0
        return self._arrival(stage) + fade / self.context.speed

    def _hold(self, stage: int) -> Hold:
        words, claim = self.context.words, self.claims[stage]
        annotations = self.context.annotations
        if annotations.ladder or annotations.explains:  # The picture has the words already.
            label = words.say("stage", number=stage)
        elif stage == 0 or claim is None:
            label = words.say("stage-move", player=words.name(self.turn.player))
        else:
            spoken = claim.spoken(words, self._board_name(stage, claim))
            label = words.say("stage-claim", number=stage, claim=spoken)
        is_last = stage + 1 == len(self.stages)
        end = self._arrival(stage + 1) if is_last else self._departure(stage)
        return Hold(label, self._rest(stage), end)

    def _highlights(self, view: Viewport, stage: int, *, skipped: int = 0) -> Highlights:
        """Draw the highlights of ``stage``, except for the outermost ``skipped`` levels.

        A move's first spot has no highlight.
        """
        path = self.stages[stage]
        first = max(1 + skipped, 1 if stage else min(2, len(path)))
        return self.trail.highlights(view, path, stage, range(first, len(path) + 1))

    def _preview(self) -> Iterator[Node]:
        """Shade the region at stage 0, as a replay does, if the words are about the reply."""
        region = self.turn.region
        box = self.context.view.within_view(region) if region else None
        if region and box and self.tells_the_reply:
            yield box.square(Style(self.context.theme["region"]))

    def _frame(self, stage: int) -> Iterator[Node]:
        """Draw the frame of ``stage``, round the board that must be played in."""
        view, claim = self.context.view, self.claims[stage]
        if claim and claim.binds and view.depth > 1 and (stage or self.tells_the_reply):
            yield Group("frame", tuple(framed(view, self.context.theme, claim.board)))

    def _newest(self) -> Node:
        """Point the move out from stage 1 on, when it has lost its highlights."""
        context = self.context
        mark = newest(context.view, context.theme, [(0, self.turn)], context.annotations.numbered)
        return slides_of([(self._grown(1), sample([mark], 0))] if self.stages[1:] else [])

    def _freed(self) -> Group:
        """Draw the highlights that an escalation cancels, which fade out as stage 1 begins."""
        if not self.escalates:
            return Group("freed", ())
        sent_to = self.turn.sent_to
        lengths = range(len(self.stages[1]) + 1, len(sent_to) + 1)
        beneath, above = self.trail.highlights(self.context.view, sent_to, 1, lengths)
        keys = (
            *(PoseKey(0, HIDDEN), PoseKey(self._grown(1), AT_REST)),
            *(PoseKey(self._arrival(1), AT_REST), PoseKey(self._rest(1), HIDDEN, STEADY)),
        )
        return Group("freed", (*beneath, *above), motion=keys)

    def _open_boards(self) -> Group:
        """Fade in the open boards if play escalates to the whole board, which has no highlight."""
        if not self.escalates or self.turn.region:
            return Group("region", ())
        open_spots = set(SPOTS) - self.board_states.closed_boards(())
        shown, spots = open_boards_in_view(self.context.view, (), open_spots)
        tiles = tuple(
            open_board(spot, self.context.theme["region"]) for spot in SPOTS if spot in spots
        )
        if self.tells_the_reply:
            return Group("region", tiles, shown)
        hidden = shown._replace(opacity=0)
        keys = PoseKey(0, hidden), PoseKey(self._arrival(1), hidden)
        return Group("region", tiles, motion=(*keys, PoseKey(self._rest(1), shown, STEADY)))

    def _lifts(self) -> Iterator[Lift]:
        """Yield the growth of a board between each two stages, unless it is outside the view."""
        view = self.context.view
        for stage, path in enumerate(self.stages[:-1]):
            lifted = (path[0], *view.focus)
            if is_inside(lifted, view.focus):
                on_card = view._replace(focus=lifted)
                outgrown = range(1 if stage else 2, len(lifted) + 1)
                own = self.trail.highlights(on_card, path, stage, outgrown[-1:])
                inner = self._highlights(on_card, stage, skipped=len(lifted))
                times = self._departure(stage), self._grown(stage + 1), self._arrival(stage + 1)
                yield Lift(lifted, *times, own.beneath, inner)

    def _board_name(self, stage: int, claim: Destination) -> str:
        if claim.binds:
            return board_name(self.context, claim)
        role = zoom_role(stage + len(claim.board), self.context.game.depth)
        return unframed_board_name(self.context, claim, role)

    def _statement(self, stage: int) -> Statement:
        context, turn, claim = self.context, self.turn, self.claims[stage]
        if claim and stage:
            why = later_reason(context.words, turn, stage, claim)
        else:
            why = reason(context.words, turn, context.game.boards, context.game.rules)
        name = self._board_name(stage, claim) if claim else ""
        player, win = turn.player_at(max(1, stage)), "" if stage else board_won(context.words, turn)
        return Statement(turn.player, player, turn.result, claim, name, why, stage, win)

    def _row(self, stage: int) -> LadderRow:
        """Return the ladder's row to the region of ``stage``, which must be 1 or later."""
        turn, tones, claim = self.turn, self.step_tones, self.claims[stage]
        path = claim.board if claim else ()
        shading = self.context.theme["region"] if claim and claim.binds else None
        sent_to = turn.sent_to if stage == 1 else path
        return region_row(self.board_states, sent_to, path, tones[stage:], shading)

    def _ladder(self) -> Block | None:
        context, turn = self.context, self.turn
        if not context.annotations.ladder:
            return None
        ladder = ladder_for(context, rows=1 if turn.region is None else 2)
        upper = move_row(self.board_states, turn, self.step_tones)
        nodes = [*ladder.fixed(0, upper), row_key(context, ladder, 0, "move", [(0, turn.player)])]
        if turn.region is not None:
            nodes += self._lower_row(ladder, upper)
        return Block("ladder", tuple(nodes), ladder.height)

    def _lower_row(self, ladder: Ladder, upper: LadderRow) -> Iterator[Node]:
        """Draw the ladder's lower row, which loses its first board and slides left at each stage.

        The sliding begins at stage 2. In a row with a gap only the boards before the gap slide,
        since those after it are still the last of the path.
        """
        stages = range(1, max(2, len(self.stages)))
        starts = {stage: self._departure(stage - 1) if stage > 1 else 0 for stage in stages}
        sliding, staying, poses = [], [], [PoseKey(0, AT_REST)]
        gaps: list[tuple[float, Sequence[Node]]] = []
        before = upper
        for stage, start in starts.items():
            row, end = self._row(stage), self._grown(stage) if start else 0
            cut = (
                LEVELS_BEFORE_GAP
                if any(board_in_row.kind == "gap" for board_in_row in before)
                else len(row)
            )
            sliding.append((start, ladder.fixed(1, row, slice(cut))))
            gaps += [(start, ()), (end, ladder.fixed(1, row, slice(cut, cut + 1)))]
            arrows = ladder.links(links(upper, row) if stage == 1 else ())
            staying.append((start, [*arrows, *ladder.fixed(1, row, slice(cut + 1, None))]))
            if start:
                poses += [PoseKey(start, Pose(ladder.pitch)), PoseKey(end, AT_REST, GENTLE)]
            before = row
        players = [(start, self.turn.player_at(stage)) for stage, start in starts.items()]
        yield row_key(self.context, ladder, 1, "region", players)
        faded = ((start, ladder.fading(upper, stage)) for stage, start in starts.items())
        yield Group("dropped", (slides_of(faded),))
        yield from (slides_of(gaps), slides_of(staying))
        yield Group("", (slides_of(sliding),), motion=tuple(poses))
