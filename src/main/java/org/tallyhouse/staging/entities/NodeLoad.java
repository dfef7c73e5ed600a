package org.tallyhouse.staging.entities;

import org.tallyhouse.inventory.intake.receive.ServiceLoads;

/** The stock load that takes a transaction's supplies of one ship node. */
record NodeLoad(String shipNode, String groupId, int messages) {
  NodeLoad withOneMoreMessage() {
    return new NodeLoad(shipNode, groupId, messages + 1);
  }

  ServiceLoads.Group group(ImportContext context) {
    return new ServiceLoads.Group(
        groupId,
        shipNode,
        context.begunAt(),
        context.snapshotTime(),
        context.completeItems(),
        context.user());
  }
}
