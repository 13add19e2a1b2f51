"""Every limit on size or work that a user can meet, and the memory that the server may hold."""

MEGABYTE = 1024 * 1024

# ---- Data files ----
MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
# Rows times columns. A packed or ragged file can claim far more cells than it has bytes.
MAX_CELLS = 30_000_000
# A sheet is loaded whole, at about 50 bytes a cell, blank or not.
MAX_SHEET_CELLS = 10_000_000

# ---- Models and exhibits ----
MAX_TERMS = 200
# A numeric outcome with more values than this is a measurement, not a set of levels.
MAX_OUTCOME_LEVELS = 20
# The rows that grouped data stands for: in all, for a split, and for a script to write out.
MAX_COUNTED_ROWS = 100_000_000_000
MAX_SHUFFLED_ROWS = MAX_ROWS
MAX_SCRIPT_ROWS = 2_000_000
MAX_FIRTH_CELLS = 5_000_000
# A level's new name, or the event in words.
MAX_WORDING_LENGTH = 80
MAX_CONDITIONS = 8
# A number with no more values than this may be a code, and its values can be picked and named.
MAX_CODES = 12
MAX_PROFILE_TERMS = 50
MAX_PROFILE_CELLS = 1_000_000
# For all the repeated splits together, as `stats/repeated_splits.py` counts work.
MAX_SPLIT_WORK = 160_000_000
# For the fits behind one test or cross-validation, counted alike. The report waits for fewer.
MAX_REFIT_WORK = 400_000_000
MAX_REPORT_WORK = 80_000_000
MAX_FOLDS = 20
MAX_CROSSED_LEVELS = 60
# The cells times the columns of all the least-squares problems tried: about a second's worth.
MAX_SEPARATION_WORK = 2_000_000_000
MAX_SIMULATED_ROWS = 500_000
MAX_REPEATS = 2_000
MAX_STORY_ROWS = 1000
MAX_FIRST_ROWS = 100
MAX_GROUPS = 20
MAX_PAIRED = 4
MAX_PAIR_LEVELS = 6
MAX_BINS = 500
MAX_CUTOFFS = 3
MAX_COST = 1e12
# One student's fit in an experiment: the rows of a sample, and its rows times its terms.
MIN_EXPERIMENT_ROWS = 10
MAX_EXPERIMENT_CELLS = 100_000

# ---- Lessons: a step's variants, and the work of one expression or passage ----
MAX_VARIANTS = 1000
MAX_TURNS = 10_000
MAX_CALLS = 500
MAX_LENGTH = 100_000
MAX_DIGITS = 100
MAX_MISTAKE_NAME_LENGTH = 45

# ---- A student's work ----
MAX_ENTRY_LENGTH = 60
MAX_NAME_LENGTH = 60
MAX_TEXT_LENGTH = 20_000
# R's report of what a student's code produced.
MAX_REPORT_BYTES = 4 * MEGABYTE
# For all of one lesson's examples, in `oddsmith check`.
MAX_EXAMPLE_SECONDS = 600
# Of the reply to a check of code, as it is saved and handed in.
MAX_REPLY_LENGTH = 500
# The saved file must be small enough to upload again.
MAX_WORK_BYTES = MAX_BYTES
MAX_WORK_UNPACKED_BYTES = 4 * MAX_BYTES
# A browser stores no more than about this much text.
MAX_WORK_TEXT_BYTES = 10 * MEGABYTE

# ---- R in the browser ----
# Characters from one run, of output and again of warnings.
MAX_R_OUTPUT = 30_000
MAX_R_PLOTS = 12
R_MEGABYTES = 1000
# An earlier step's code that takes longer is left out of later steps.
R_REPLAY_SECONDS = 20

# ---- The gradebook ----
MAX_HAND_INS = 2_000
MAX_SCRIPT_BYTES = MEGABYTE
MAX_PILE_BYTES = MAX_BYTES
MAX_DROPPED_BYTES = 4 * MAX_BYTES
# Headings are kept with the script, and each takes far more memory than its line did.
MAX_HEADINGS = 300

# ---- Live classes ----
MAX_ROOMS = 200
MAX_ROOM_STUDENTS = 500
MAX_ROOM_SECONDS = 12 * 3600
# The server lets go of a room in which nothing happens. Its instructor's browser brings it back.
ROOM_IDLE_SECONDS = 2 * 3600
# About 30,000 answers.
MAX_ROOM_BYTES = 2 * MEGABYTE
MAX_ROOM_MESSAGE_BYTES = 2 * MAX_ROOM_BYTES
MAX_ROUNDS = 10
MAX_TABS = 8
# Each rate is so many, in so many seconds. A whole campus may share the address that the last
# two are counted by.
STUDENT_MESSAGE_RATE = 40, 10
INSTRUCTOR_MESSAGE_RATE = 200, 10
WRONG_CODE_RATE = 200, 600
ROOM_OPENING_RATE = 30, 3600

# ---- Caches ----
UPLOAD_MEGABYTES = 1000
UPLOAD_IDLE_SECONDS = 600
SHARED_MEMO_BYTES = 64 * MEGABYTE
