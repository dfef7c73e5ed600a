-- Earlier releases lock a node's stock by another row, and book changes that the feed would miss.
UPDATE schema_floor SET migration = 11;

-- Whoever changes a node's stock holds its row here. The node's row of node_stock is then locked
-- only just before the commit, so on Derby the readers of the change feed hardly wait.
CREATE TABLE node_lock (
  node_id INTEGER NOT NULL,
  taken   INTEGER DEFAULT 0 NOT NULL,
  CONSTRAINT node_lock_pk PRIMARY KEY (node_id)
);
INSERT INTO node_lock (node_id) SELECT node_id FROM node_stock;

ALTER TABLE ship_node ADD COLUMN safety_stock BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE ship_node ADD COLUMN sellable BOOLEAN DEFAULT TRUE NOT NULL;
ALTER TABLE node_stock ADD COLUMN retired BOOLEAN DEFAULT FALSE NOT NULL;

-- The supply's AvailabilityType before and after. NULL is TRACK. The rows of earlier releases did
-- not record it, and get the one that their supply has now.
ALTER TABLE adjustment ADD COLUMN held_availability VARCHAR(40);
ALTER TABLE adjustment ADD COLUMN availability VARCHAR(40);
UPDATE adjustment
SET availability =
  (SELECT s.availability FROM supply s --DERBY-PROPERTIES index=supply_key
   WHERE s.node_id = adjustment.node_id AND s.item_id = adjustment.item_id
     AND s.attributes = adjustment.attributes)
WHERE EXISTS (SELECT 1 FROM supply s --DERBY-PROPERTIES index=supply_key
              WHERE s.node_id = adjustment.node_id AND s.item_id = adjustment.item_id
                AND s.attributes = adjustment.attributes AND s.availability <> 'TRACK');

-- How many of a chunk's differences users see. It is NULL in the chunks of earlier releases.
ALTER TABLE difference_chunk ADD COLUMN changes INTEGER;

-- The feed reads oldest first, and Derby cannot read an index backwards.
${derby} CREATE INDEX adjustment_oldest ON adjustment (booked_at, node_id);
${derby} CREATE INDEX difference_chunk_oldest ON difference_chunk (booked_at, node_id);

-- The booking time of the newest change of each node that has been purged.
CREATE TABLE feed_purge (
  node_id        INTEGER NOT NULL,
  purged_through BIGINT NOT NULL,
  CONSTRAINT feed_purge_pk PRIMARY KEY (node_id)
);

-- High-water marks of many nodes, which cursors refer to instead of spelling them out.
CREATE TABLE feed_checkpoint (
  id       BIGINT NOT NULL,
  taken_at BIGINT NOT NULL,
  marks    ${blob} NOT NULL,
  CONSTRAINT feed_checkpoint_pk PRIMARY KEY (id)
);
CREATE INDEX feed_checkpoint_age ON feed_checkpoint (taken_at);

-- One row for each start of a server, by which a cursor from before a restore is told.
CREATE TABLE feed_epoch (
  id    BIGINT NOT NULL,
  marks ${blob},
  CONSTRAINT feed_epoch_pk PRIMARY KEY (id)
);
