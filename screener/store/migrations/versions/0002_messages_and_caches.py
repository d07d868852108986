"""Format 2. No row of the record is touched: a column that is added is empty in them, which leaves their hashes alone."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("flags", sa.Column("message_data", sa.Text(), nullable=True))
