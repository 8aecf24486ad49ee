from minewise.store import tables


def dump(database):
    """Every row of every table."""
    with database.reading() as transaction:
        return {
            table.name: sorted(map(repr, transaction.execute(table.select())))
            for table in tables.metadata.sorted_tables
        }
