-- Follows the manual's lines for Neovim, in the test of that name in lsp.rs.

local function await(what, is_so)
  assert(vim.wait(60000, is_so, 10), 'waited for ' .. what)
end

local function shows_hint(wanted)
  await(wanted, function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(it) return it.inlay_hint.label == wanted end)
  end)
end

vim.cmd.edit('game.s')
local game = vim.api.nvim_get_current_buf()
shows_hint('Image fits: 9 of 768 bytes')
shows_hint('$0202, 6 cycles')

vim.api.nvim_buf_set_lines(game, -1, -1, true, { '.byte 1, "é😀", 2' })
await('an error', function() return #vim.diagnostic.get(game) == 1 end)
local found = vim.diagnostic.get(game)[1]
assert(vim.api.nvim_buf_get_text(game, found.lnum, found.col, found.end_lnum, found.end_col, {})[1] == '"é😀"')
vim.api.nvim_buf_set_lines(game, -2, -1, true, {})
await('no error', function() return #vim.diagnostic.get(game) == 0 end)

vim.api.nvim_win_set_cursor(0, { 5, 7 })
vim.lsp.buf.hover()
await('a hover', function() return vim.b.lsp_floating_preview ~= nil end)
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true)
assert(table.concat(hover, '\n'):find('Clobbers  TEMP'))

vim.api.nvim_win_set_cursor(0, { 4, 10 })
vim.lsp.buf.definition()
await('the included file', function() return vim.fn.expand('%:t') == 'my é.inc' end)
await('the server there', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.lsp.buf.rename('laps')
await('the new name', function() return vim.api.nvim_buf_get_lines(game, 3, 4, true)[1] == 'top: inc laps' end)
vim.cmd.wall()
