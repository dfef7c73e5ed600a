<?xml version="1.0" encoding="UTF-8"?>
<!-- A partial count: only the supplies that it lists change. -->
<Inventory ShipNode="DC-NORTH" ApplyDifferences="Y" ReasonCode="RECOUNT" ReasonText="Aisle 4 counted again">
  <Items>
    <Item InventoryOrganizationCode="SHOP" ItemID="KETTLE-1L" ProductClass="GOOD" UnitOfMeasure="EACH">
      <Supplies><Supply Quantity="83"/></Supplies>
    </Item>
  </Items>
</Inventory>
