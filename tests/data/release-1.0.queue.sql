BEGIN TRANSACTION;
CREATE TABLE kombu_message (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	visible BOOLEAN, 
	timestamp DATETIME, 
	payload TEXT NOT NULL, 
	version SMALLINT NOT NULL, 
	queue_id INTEGER, 
	CONSTRAINT "FK_kombu_message_queue" FOREIGN KEY(queue_id) REFERENCES kombu_queue (id)
);
INSERT INTO "kombu_message" VALUES(1,1,NULL,'{"body": "W1tdLCB7fSwgeyJjYWxsYmFja3MiOiBudWxsLCAiZXJyYmFja3MiOiBudWxsLCAiY2hhaW4iOiBudWxsLCAiY2hvcmQiOiBudWxsfV0=", "content-encoding": "utf-8", "content-type": "application/json", "headers": {"lang": "py", "task": "games.tasks.make_deals", "id": "b5222bdf-5318-48d4-af38-80e0e99c69e7", "shadow": null, "eta": null, "expires": null, "group": null, "group_index": null, "retries": 0, "timelimit": [null, null], "root_id": "b5222bdf-5318-48d4-af38-80e0e99c69e7", "parent_id": null, "argsrepr": "()", "kwargsrepr": "{}", "origin": "gen1@localhost", "ignore_result": true, "replaced_task_nesting": 0, "stamped_headers": null, "stamps": {}}, "properties": {"correlation_id": "b5222bdf-5318-48d4-af38-80e0e99c69e7", "reply_to": "c71c04e9-a1c5-3132-a6f5-03f947c5f961", "delivery_mode": 2, "delivery_info": {"exchange": "", "routing_key": "daily"}, "priority": 0, "body_encoding": "base64", "delivery_tag": "05ed67f5-014f-4e24-995b-5478d13c88cf"}}',1,1);
INSERT INTO "kombu_message" VALUES(2,1,NULL,'{"body": "W1tdLCB7fSwgeyJjYWxsYmFja3MiOiBudWxsLCAiZXJyYmFja3MiOiBudWxsLCAiY2hhaW4iOiBudWxsLCAiY2hvcmQiOiBudWxsfV0=", "content-encoding": "utf-8", "content-type": "application/json", "headers": {"lang": "py", "task": "games.tasks.analyse", "id": "5608f738-d1e5-4069-97a0-0fe1865c7a86", "shadow": null, "eta": null, "expires": null, "group": null, "group_index": null, "retries": 0, "timelimit": [null, null], "root_id": "5608f738-d1e5-4069-97a0-0fe1865c7a86", "parent_id": null, "argsrepr": "()", "kwargsrepr": "{}", "origin": "gen1@localhost", "ignore_result": true, "replaced_task_nesting": 0, "stamped_headers": null, "stamps": {}}, "properties": {"correlation_id": "5608f738-d1e5-4069-97a0-0fe1865c7a86", "reply_to": "c71c04e9-a1c5-3132-a6f5-03f947c5f961", "delivery_mode": 2, "delivery_info": {"exchange": "", "routing_key": "analysis"}, "priority": 0, "body_encoding": "base64", "delivery_tag": "50c54820-33ad-4e0b-bbc9-fb555f57b82b"}}',1,2);
INSERT INTO "kombu_message" VALUES(3,1,NULL,'{"body": "W1tdLCB7fSwgeyJjYWxsYmFja3MiOiBudWxsLCAiZXJyYmFja3MiOiBudWxsLCAiY2hhaW4iOiBudWxsLCAiY2hvcmQiOiBudWxsfV0=", "content-encoding": "utf-8", "content-type": "application/json", "headers": {"lang": "py", "task": "games.tasks.settle_days", "id": "d2b08780-44ca-48a5-80f1-0063e26c2b42", "shadow": null, "eta": null, "expires": null, "group": null, "group_index": null, "retries": 0, "timelimit": [null, null], "root_id": "d2b08780-44ca-48a5-80f1-0063e26c2b42", "parent_id": null, "argsrepr": "()", "kwargsrepr": "{}", "origin": "gen1@localhost", "ignore_result": true, "replaced_task_nesting": 0, "stamped_headers": null, "stamps": {}}, "properties": {"correlation_id": "d2b08780-44ca-48a5-80f1-0063e26c2b42", "reply_to": "c71c04e9-a1c5-3132-a6f5-03f947c5f961", "delivery_mode": 2, "delivery_info": {"exchange": "", "routing_key": "daily"}, "priority": 0, "body_encoding": "base64", "delivery_tag": "4d1d4b83-75dc-4592-b82d-1d3e7f3a706d"}}',1,1);
CREATE TABLE kombu_queue (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR(200), 
	UNIQUE (name)
);
INSERT INTO "kombu_queue" VALUES(1,'daily');
INSERT INTO "kombu_queue" VALUES(2,'analysis');
CREATE INDEX ix_kombu_message_timestamp ON kombu_message (timestamp);
CREATE INDEX ix_kombu_message_timestamp_id ON kombu_message (timestamp, id);
CREATE INDEX ix_kombu_message_visible ON kombu_message (visible);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('kombu_queue',2);
INSERT INTO "sqlite_sequence" VALUES('kombu_message',3);
COMMIT;
