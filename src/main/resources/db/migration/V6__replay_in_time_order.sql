-- Earlier releases book stock by another rule, and would not keep what a replay needs.
UPDATE schema_floor SET migration = 6;

-- The name in lower case. It is NULL for the nodes of earlier releases, which allowed names that
-- differ only in case.
ALTER TABLE ship_node ADD COLUMN folded_name VARCHAR(300) ${bytewise};
ALTER TABLE ship_node ADD CONSTRAINT ship_node_folded_name UNIQUE (folded_name);
ALTER TABLE ship_node ADD COLUMN usual_class VARCHAR(40);

-- See SupplyTable for the bits. NULL is the same as 0.
ALTER TABLE supply ADD COLUMN flags INTEGER;

-- An adjustment has a row for each supply that it changed. The first says what was sent; a row
-- with no sent_attributes named exactly its supply.
ALTER TABLE adjustment ADD COLUMN row_role VARCHAR(10);
ALTER TABLE adjustment ADD COLUMN sent_attributes VARCHAR(2000);
ALTER TABLE adjustment ADD COLUMN sent_flags INTEGER;
ALTER TABLE adjustment ADD COLUMN sent_availability VARCHAR(40);
ALTER TABLE adjustment ADD COLUMN note VARCHAR(1000);

ALTER TABLE applied_count ADD COLUMN complete_items BOOLEAN DEFAULT FALSE NOT NULL;
ALTER TABLE applied_count ADD COLUMN partitions INTEGER DEFAULT 1 NOT NULL;
ALTER TABLE applied_count ADD COLUMN content BIGINT DEFAULT 0 NOT NULL;
UPDATE applied_count
SET content = (SELECT last_content FROM node_stock s WHERE s.node_id = applied_count.node_id)
WHERE complete AND received_at =
  (SELECT MAX(received_at) FROM applied_count c WHERE c.node_id = applied_count.node_id AND c.complete);
CREATE INDEX applied_count_content ON applied_count (node_id, content, counted_at DESC);
CREATE INDEX applied_count_complete ON applied_count (node_id, complete, counted_at DESC);

ALTER TABLE inventory_load ADD COLUMN complete_items_flag BOOLEAN;
ALTER TABLE inventory_load ADD COLUMN fitting_at BIGINT;

-- What a count or an adjustment does to an item in the order of times, where its differences or
-- its row of the ledger do not say so. source is a load's id, or an adjustment's booked_at negated.
CREATE TABLE event_effect (
  node_id     INTEGER NOT NULL,
  item_id     VARCHAR(200) ${bytewise} NOT NULL,
  happened_at BIGINT NOT NULL,
  source      BIGINT NOT NULL,
  moves       ${blob} NOT NULL
);
CREATE UNIQUE INDEX event_effect_key ON event_effect (node_id, item_id, happened_at, source);
CREATE INDEX event_effect_time ON event_effect (node_id, happened_at, item_id, source);

-- The times that a sender's fast clock wrote, and what they were taken as. A load has no item_id.
CREATE TABLE clamped_time (
  ship_node  VARCHAR(100) ${bytewise} NOT NULL,
  item_id    VARCHAR(200) ${bytewise} NOT NULL,
  written_at BIGINT NOT NULL,
  taken_as   BIGINT NOT NULL
);
CREATE INDEX clamped_time_node ON clamped_time (ship_node, written_at);
CREATE INDEX clamped_time_item ON clamped_time (ship_node, item_id, written_at);

-- Earlier releases booked a sale that matched several supplies, or none, on a row of its own. Such
-- a row becomes provisional, so that the next count of a supply that the sale would have matched
-- removes it. Beside stock of the class GOOD, a row with no class is taken to have left it out.
UPDATE supply
SET flags =
  CASE WHEN EXISTS (SELECT 1 FROM supply good
                    WHERE good.node_id = supply.node_id AND good.item_id = supply.item_id
                      AND good.attributes LIKE '%GOOD%')
       THEN 11 ELSE 3 END
WHERE quantity <= 0
  AND EXISTS (SELECT 1 FROM adjustment a --DERBY-PROPERTIES index=adjustment_item
              WHERE a.node_id = supply.node_id AND a.item_id = supply.item_id
                AND a.attributes = supply.attributes AND a.held = 0 AND a.quantity < 0)
  AND EXISTS (SELECT 1 FROM supply other --DERBY-PROPERTIES index=supply_key
              WHERE other.node_id = supply.node_id AND other.item_id = supply.item_id
                AND other.key_hash <> supply.key_hash);
