"""All that this package takes from `moondeck` beyond its public names and `moondeck.authoring`. Not public."""

from moondeck.adapters.common import FORFEIT_AT, RENDERING, Viewer, mask_of, observation_space, packaged
from moondeck.adapters.single import GameEnv
from moondeck.adapters.vector import Flags, GameVectorEnv, Outcome
from moondeck.contract import play_checked
from moondeck.engine.batch_driver import HOLD, JUDGE, NEXT_GAME, WASTE, judge_for
from moondeck.engine.chance import (
    FOR_ACTIONS,
    FOR_AGENT,
    FOR_BATCH,
    FOR_RANK,
    FOR_RESAMPLE,
    HELD_OUT,
    MAX_EPISODES,
    MAX_EVALUATION_SEED,
    MAX_SEED,
    checked_seed,
    derived_seed,
    episode_seed,
    held_out_seeds,
    new_generator,
    seed_generator,
    validation_seeds,
)
from moondeck.engine.checks import M, advice, choices_of, flag
from moondeck.engine.core import STEP_CAP, is_offered
from moondeck.engine.drivers import Drivers
from moondeck.engine.engine import Engine
from moondeck.engine.files import (
    FORMAT,
    claim_folder,
    claim_output,
    read_json,
    remove_partial_files,
    require_format,
    typed_path,
    write_atomically,
    write_json,
    writing,
)
from moondeck.engine.forfeits import forfeit, lone_forfeit
from moondeck.engine.jit.blocks import (
    BLOCK,
    SCANNED,
    add_block,
    add_outer,
    add_products,
    gated,
    list_nonzero,
    rectified_dot,
)
from moondeck.engine.jit.compiler import inlined_rule
from moondeck.engine.jit.disk import folder as cache_folder
from moondeck.engine.jit.helpers import cores
from moondeck.engine.jit.intrinsics import prefetch
from moondeck.engine.jit.kernel import Kernel, compiler_is_on
from moondeck.engine.jit.tasks import atomic_add
from moondeck.engine.jit.units import call_heuristic
from moondeck.engine.layout import Layout, Selection
from moondeck.engine.messages import MAX_MESSAGE, checked_message, interleaved, on_one_line, quoted
from moondeck.engine.options import DETAILED, PACK, AdapterOptions, ObsMode, pack_path
from moondeck.engine.positions import Positions
from moondeck.engine.records import raw_bytes, view
from moondeck.engine.scenes import ending_words
from moondeck.engine.state import Witnessed, restored
from moondeck.engine.thread_pool import ALONE, ROWS_PER_CLAIM, ThreadPool, in_parallel
from moondeck.engine.vector import MAX_GAMES, MAX_THREADS, GameVector
from moondeck.pictures.lettering import font_file
from moondeck.pictures.palette import FLAT_COLOURS
from moondeck.pictures.raster import as_image
from moondeck.pictures.scene import HEIGHT, WIDTH
from moondeck.pictures.svg import as_svg
from moondeck.registry import GAMES, is_ours, load_as_recorded, outside_games, short_name, spec_of, unknown
