-- What tells a repeat of a JMS message from another message. Both are null in the rows of files,
-- and in rows that were staged before this migration.
ALTER TABLE inventory_supply_temp ADD COLUMN header_digest VARCHAR(40);
ALTER TABLE inventory_supply_temp ADD COLUMN message_id_digest VARCHAR(40);

ALTER TABLE inventory_load ADD COLUMN group_id_reused BOOLEAN DEFAULT FALSE NOT NULL;
ALTER TABLE inventory_load ADD COLUMN has_moved_message BOOLEAN DEFAULT FALSE NOT NULL;
ALTER TABLE inventory_load ADD COLUMN doubtful_repeats BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE inventory_load ADD COLUMN withdrawal_reason VARCHAR(1000);

ALTER TABLE staging_transaction ADD COLUMN complete_items BOOLEAN DEFAULT FALSE NOT NULL;

-- Stopping an import used to leave its loads behind, where an operator could still apply them.
UPDATE inventory_load
SET withdrawal_reason = 'The import of its staging transaction was stopped.'
WHERE source = 'SERVICE'
  AND state IN ('RECEIVING', 'WAITING', 'SYNCING', 'REPORTED', 'HELD')
  AND in_force = FALSE
  AND group_id NOT IN (
    SELECT l.group_id FROM staging_load l JOIN staging_transaction t ON t.id = l.transaction_id
    WHERE t.status IN ('COMMITTED', 'PROCESSING'));

UPDATE inventory_load
SET state = 'CANCELLED', reason = withdrawal_reason, open_errors = 0, eof_error_id = NULL,
  finished_at = COALESCE(finished_at, last_message_at)
WHERE withdrawal_reason IS NOT NULL AND state <> 'SYNCING';

UPDATE reprocess_error
SET state = 'IGNORED', settled_by = '(system)', settled_at = arrived_at
WHERE state = 'OPEN' AND reference IS NOT NULL
  AND group_id IN (SELECT group_id FROM inventory_load WHERE withdrawal_reason IS NOT NULL);
