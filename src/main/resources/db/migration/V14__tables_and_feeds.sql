-- One sender's standing set-up for its files. The settings are JSON.
CREATE TABLE inventory_feed (
  name_key    VARCHAR(61) ${bytewise} NOT NULL,
  name        VARCHAR(60) NOT NULL,
  sender_name VARCHAR(100),
  settings    VARCHAR(32000) NOT NULL,
  CONSTRAINT inventory_feed_pk PRIMARY KEY (name_key)
);

ALTER TABLE inventory_load ADD COLUMN feed VARCHAR(60);

-- How the load's table is read, as JSON. It is NULL unless the load came as a table.
ALTER TABLE inventory_load ADD COLUMN table_options VARCHAR(32000);
ALTER TABLE inventory_load ADD COLUMN skipped_rows BIGINT DEFAULT 0 NOT NULL;
