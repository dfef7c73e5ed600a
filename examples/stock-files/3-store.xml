<?xml version="1.0" encoding="UTF-8"?>
<!-- A shelf count: SupplyTypes leaves the store's in-transit stock alone. -->
<Inventory ShipNode="STORE-12" ApplyDifferences="Y" CompleteInventoryFlag="Y" SupplyTypes="ONHAND" ReasonCode="COUNT">
  <Items>
    <Item InventoryOrganizationCode="SHOP" ItemID="MUG-WHITE" ProductClass="GOOD">
      <Supplies><Supply Quantity="24"/></Supplies>
    </Item>
    <Item InventoryOrganizationCode="SHOP" ItemID="KETTLE-1L" ProductClass="GOOD">
      <Supplies><Supply Quantity="3"/></Supplies>
    </Item>
  </Items>
</Inventory>
