"""The board and the order form."""

from playwright.sync_api import expect

from tests.table.driving import PHONE, advance, centre, check_access, drag, piece, press, tab


def units_of(battle, side):
    return [unit for unit in battle.view()["units"] if unit["side"] == side]


def test_the_gm_drags_a_unit_to_deploy_it(staged, visit):
    battle = staged("river-ford")
    unit = units_of(battle, "legion")[0]
    battle.gm.call("battle.watch", battle=battle.id)
    gm = visit(battle.link)
    x, y = piece(gm, unit["id"])
    drag(gm, (x, y), (x - 60, y))
    while units_of(battle, "legion")[0]["position"] == unit["position"]:
        battle.gm.notice()
    assert units_of(battle, "legion")[0]["position"]["x"] < unit["position"]["x"] - 20


def test_dragging_onto_a_foe_attacks_it_and_the_order_can_be_withdrawn(staged, visit):
    battle = staged("river-ford", steps=1)
    ours, theirs = units_of(battle, "legion")[0], units_of(battle, "clans")[0]
    gm = visit(battle.link)
    drag(gm, piece(gm, ours["id"]), piece(gm, theirs["id"]))
    expect(gm.locator(".given")).to_contain_text(theirs["name"])
    assert units_of(battle, "legion")[0]["target"] == theirs["id"]
    expect(gm.locator(".map .arrow")).to_have_count(1)
    press(gm, "Withdraw")
    expect(gm.locator(".map .arrow")).to_have_count(0)


def test_one_order_goes_to_many_units_with_a_point_picked_on_the_map(staged, visit):
    battle = staged("river-ford", steps=1)
    player = visit(battle.seats["legion"])
    press(player, "Select all of")
    press(player, "Advance to")
    player.mouse.click(*centre(player.locator(".map")))
    press(player, "Give the order")
    expect(player.locator(".given li")).to_have_count(len(units_of(battle, "legion")))
    assert len({str(unit["goal"]) for unit in units_of(battle, "legion")}) == 1


def test_an_update_does_not_wipe_a_form_being_filled(staged, visit):
    battle = staged("barrow-field")
    player = visit(battle.seats["crown"], PHONE)
    press(player, "State a goal")
    box = player.locator(".order-form").get_by_role("textbox")
    box.press_sequentially("Take the")
    battle.advance()
    expect(player.locator(".wc-card").first).to_be_attached()
    player.keyboard.type(" hill")
    expect(box).to_have_value("Take the hill")


def test_an_allocation_cannot_share_out_more_than_there_is(staged, visit):
    gm = visit(staged("night-of-the-barrows").link)
    tab(gm, "Orders")
    press(gm, "Lead a maneuver (Presence 2)")
    more = gm.locator(".allocation").get_by_role("button", name="More")
    more.nth(0).click()
    more.nth(1).click()
    expect(gm.locator(".allocation")).to_contain_text("0 of 2 left")
    expect(more.nth(2)).to_be_disabled()


def test_a_stat_unfolds_into_its_terms_and_rings_are_drawn(staged, visit):
    battle = staged("river-ford", steps=1)
    unit = units_of(battle, "legion")[0]
    gm = visit(battle.link, color_scheme="dark")
    gm.mouse.click(*piece(gm, unit["id"]))
    soak = gm.locator(".orders .stats > details", has=gm.get_by_text("Soak", exact=True)).first
    soak.locator("summary").first.click()
    expect(soak.get_by_text(unit["stats"]["soak"]["terms"][0]["label"]).first).to_be_visible()
    expect(gm.locator(".ring")).to_have_count(len(unit["rings"]))
    check_access(gm)


def test_the_map_zooms_and_a_battle_is_ordered_and_fought_by_keyboard(staged, visit):
    battle = staged("river-ford", steps=1)
    gm = visit(battle.link)
    width = gm.locator(".map-sheet").get_attribute("width")
    gm.locator(".map").press("+")
    assert float(gm.locator(".map-sheet").get_attribute("width")) > float(width)
    gm.locator(".unit").first.press("Enter")
    gm.get_by_role("button", name="Hold", exact=True).press("Enter")
    if gm.locator(".order-form").count():
        gm.get_by_role("button", name="Give the order").press("Enter")
    expect(gm.locator(".given li")).to_have_count(1)
    gm.get_by_role("tab", name="Orders").press("ArrowRight")
    expect(gm.get_by_role("tab", name="Log")).to_be_focused()
    gm.locator("button.main").press("Enter")
    expect(gm.locator(".entry")).to_have_count(2)


def test_a_double_click_resolves_one_step(staged, visit):
    battle = staged("river-ford", steps=1)
    gm = visit(battle.link)
    gm.locator("button.main").dblclick(delay=150)
    expect(gm.locator(".entry")).to_have_count(2)
    advance(gm)
    expect(gm.locator(".entry")).to_have_count(3)
