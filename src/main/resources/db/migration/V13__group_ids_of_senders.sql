-- Senders choose their group ids independently. Where several have chosen the same one, the
-- group_id of each load is a unique handle, and sender_group_id is the id that was chosen.
-- In all other loads it is NULL.
ALTER TABLE inventory_load ADD COLUMN sender_group_id VARCHAR(130) ${bytewise};
CREATE INDEX inventory_load_sender_group ON inventory_load (sender_group_id, sent_by);

-- An error's group_id is always the id that was chosen. Its handle is NULL unless that is shared.
ALTER TABLE reprocess_error ADD COLUMN group_handle VARCHAR(130) ${bytewise};
CREATE INDEX reprocess_error_handle ON reprocess_error (group_handle);

-- These loads began before a message had a sender, so the rest of each may name any.
ALTER TABLE inventory_load ADD COLUMN any_sender BOOLEAN DEFAULT FALSE NOT NULL;
UPDATE inventory_load SET any_sender = TRUE
WHERE source = 'JMS' AND state IN ('RECEIVING', 'WAITING');
