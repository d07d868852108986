"""Format 2: a flag keeps its message's key and values, and the cache keeps each attempt's line of the log.

No row is touched. The new columns are empty in old rows, and a row's hash leaves empty columns out. The cache's old
rows stay too, because the first sign-in compares their answers with those of this version.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("flags", sa.Column("message_data", sa.Text(), nullable=True))
    op.add_column("worklist", sa.Column("log", sa.Text(), nullable=True))
